"""The size of every area, or of the one that holds a clue."""

from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from deduce.core.board import Board
from deduce.core.cnf import FALSE, TRUE, Clause, Cnf
from deduce.core.deduction import Reason, Site
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.lattice import cell_set
from deduce.core.layer import ANY, Mark, bits
from deduce.core.phrase import mention
from deduce.core.wording import counted
from deduce.rules.areas.area import Areas, Sized, rules_about
from deduce.rules.shading.cells import OPEN, flood, named

SPELLED_OUT = 12
"""The oracle is told how an area of up to this size hangs together. For a larger one that is left to the cuts."""


class EveryAreaSize(Sized):
    def __init__(self, board: Board, size: int, colour: int = OPEN, called: str = "") -> None:
        super().__init__(board, colour, called)
        self.size = size
        self.statement = f"Every {self.called} has exactly {counted(size, 'cell')}, joined side to side."

    def holds(self, answer: Answer) -> bool:
        return all(len(area) == self.size for area in self.areas_in(answer))

    def encode(self, cnf: Cnf) -> None:
        """Left to the cuts."""

    def cuts(self, cnf: Cnf, masks: Sequence[int]) -> Iterator[Clause]:
        for area in self.areas_on(masks):
            if len(area) < self.size:
                yield self.must_grow(cnf, area)
            elif len(area) > self.size:
                # The cells come nearest first, so the first few are joined.
                yield [-cnf.has(cell, self.colour) for cell in area[: self.size + 1]]


class AreaSize(Sized):
    """A clue's cell has the colour, and its area has that many cells."""

    cell: int

    def __init__(self, board: Board, cell: int, size: int, colour: int = OPEN, called: str = "") -> None:
        super().__init__(board, colour, called)
        self.cell, self.size = cell, size
        self.clues = (board.names[cell],)
        self.label = mention(f"the {size}", f"in {board.names[cell]}")
        self.statement = f"A number counts the cells of its {self.called}, which are joined side to side."
        self._members: WeakKeyDictionary[Cnf, list[int]] = WeakKeyDictionary()

    def holds(self, answer: Answer) -> bool:
        return any(self.cell in area and len(area) == self.size for area in self.areas_in(answer))

    def givens(self) -> list[Mark]:
        return [(self.cell, self.colour)]

    def checks(self) -> list[Site]:
        return [Site(self.cell, self.board.places[self.cell], [((Areas, self.colour, self.cell), ANY)])]

    def worked(self, grid: Grid) -> Reason:
        """Of all the clues, the largest."""
        clue = max(self.board.rules_of(AreaSize), key=lambda clue: clue.size)
        areas = grid.tracker(Areas, clue.colour)
        area = areas.joined(clue.cell)
        because = f"{areas.label(area)} has {counted(clue.size, 'cell')}: {named(grid, bits(area.cells))}"
        return areas.reason(grid, because, area)

    def within(self, steps: int) -> int:
        """The cells no more than so many steps from the clue, on an empty grid."""
        lattice = self.board.lattice
        return lattice.spread(1 << self.cell, lattice.everywhere, max(steps, 0))

    def _open_to(self, cnf: Cnf) -> int:
        """The cells that the area may take: those not known to have the other colour, nor to touch another clue's."""
        lattice, masks = self.board.lattice, cnf.possible
        free = cell_set(cell for cell in lattice.cells if masks[cell] & self.colour)
        sure = cell_set(cell for cell in lattice.cells if not masks[cell] & ~self.colour)
        for seeds in (rule.seeds for rule in rules_about(self.board, self.colour)):
            if seeds and self.cell in seeds:
                rivals = lattice.spread(cell_set(seeds) ^ 1 << self.cell, sure)
                free &= ~(rivals | lattice.border(rivals))
        return free | 1 << self.cell

    def members(self, cnf: Cnf) -> list[int]:
        """For each cell, a literal for its being in the area. The cells that are out of reach share the last one."""
        if cnf not in self._members:
            lattice = self.board.lattice
            near, far = lattice.spread(1 << self.cell, self._open_to(cnf), self.size - 1), cnf.fresh()
            self._members[cnf] = [*(cnf.fresh() if near >> cell & 1 else far for cell in lattice.cells), far]
        return self._members[cnf]

    def encode(self, cnf: Cnf) -> None:
        neighbours, (*member, far) = self.board.lattice.neighbours, self.members(cnf)
        near = [cell for cell, literal in enumerate(member) if literal != far]
        cnf.add([member[self.cell]])
        cnf.add([-far])
        cnf.exactly([member[cell] for cell in near], self.size)
        for cell in near:
            cnf.add([-member[cell], cnf.has(cell, self.colour)])
            for other in neighbours[cell]:
                cnf.add([-member[cell], -cnf.has(other, self.colour), member[other]])
            if cell != self.cell:
                cnf.add([-member[cell], *(member[other] for other in neighbours[cell])])
        if self.size <= SPELLED_OUT:
            self._encode_routes(cnf, member, cell_set(near))

    def _encode_routes(self, cnf: Cnf, member: list[int], near: int) -> None:
        """Every member is so many steps from the clue, through members."""
        lattice, reached = self.board.lattice, {self.cell: TRUE}
        for steps in range(1, self.size):
            before, reached = reached, {cell: cnf.fresh() for cell in bits(lattice.spread(1 << self.cell, near, steps))}
            for cell, literal in reached.items():
                cnf.add([-literal, member[cell]])
                cnf.add([-literal, *(before.get(other, FALSE) for other in (cell, *lattice.neighbours[cell]))])
        for cell in bits(near):
            cnf.add([-member[cell], reached[cell]])

    def cuts(self, cnf: Cnf, masks: Sequence[int]) -> Iterator[Clause]:
        """Members come in whole areas, so all that can be wrong is that the clue's own is too small."""
        if self.size > SPELLED_OUT:
            area = list(flood(self.board.lattice, self.cell, lambda cell: masks[cell] & self.colour))
            if len(area) < self.size:
                yield self.must_grow(cnf, area)
