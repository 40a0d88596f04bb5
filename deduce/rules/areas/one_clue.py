"""Every area holds exactly one clue."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from deduce.core.board import Board
from deduce.core.cnf import Clause, Cnf
from deduce.core.deduction import Reason, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.layer import Mark, bits
from deduce.rules.areas.area import Area, AreaRule, Areas
from deduce.rules.areas.sizes import AreaSize
from deduce.rules.shading.cells import OPEN
from deduce.rules.shading.colours import coloured, outlined, painted


class OneClueEach(AreaRule):
    """These cells have the colour, and every area holds exactly one of them."""

    seeds: tuple[int, ...]

    def __init__(self, board: Board, cells: Iterable[int], colour: int = OPEN, called: str = "") -> None:
        super().__init__(board, colour, called)
        self.seeds = tuple(cells)
        self.statement = f"Every {self.called} holds exactly one clue."

    def holds(self, answer: Answer) -> bool:
        held = [len(set(area).intersection(self.seeds)) for area in self.areas_in(answer)]
        return held == [1] * len(self.seeds)

    def givens(self) -> list[Mark]:
        return coloured(self.seeds, self.colour)

    def fault(self, grid: Grid, areas: "Areas", area: "Area") -> Why | None:
        if area.seeds.bit_count() > 1:
            return partial(self._shared, grid, area)
        if area.seeds or area.border & areas.free:
            return None
        because = f"{areas.label(area._replace(rule=None))} [is|would be] shut in without a clue"
        premises = [(area.head, self.colour), *areas.walls(area.border)]
        return partial(Reason, because, (), premises, outlined(grid, area.cells))

    def _shared(self, grid: Grid, area: "Area") -> Reason:
        first, second = islice(bits(area.seeds), 2)
        route = grid.lattice.route(1 << first, 1 << second, area.cells)
        because = f"the clues in {grid.named((first, second))} [are|would be] in one {self.called}"
        return Reason(because, (), painted(route, self.colour), outlined(grid, area.cells))

    def encode(self, cnf: Cnf) -> None:
        """Each area carries the number of its clue, in binary. That it has a clue at all is left to the cuts."""
        lattice = self.board.lattice
        has_colour = [cnf.has(cell, self.colour) for cell in lattice.cells]
        for place in range(max(len(self.seeds) - 1, 0).bit_length()):
            digit = [cnf.fresh() for _ in lattice.cells]
            for number, cell in enumerate(self.seeds):
                cnf.add([digit[cell] if number >> place & 1 else -digit[cell]])
            for cell in lattice.cells:
                for other in lattice.neighbours[cell]:
                    cnf.add([-has_colour[cell], -has_colour[other], -digit[cell], digit[other]])
        sizes = {rule.cell: rule for rule in self.board.rules_of(AreaSize) if rule.colour == self.colour}
        if cnf.wants_lemmas and all(cell in sizes for cell in self.seeds):
            for cell in lattice.cells:
                cnf.add([-has_colour[cell], *(sizes[seed].members(cnf)[cell] for seed in self.seeds)])

    def cuts(self, cnf: Cnf, masks: Sequence[int]) -> Iterator[Clause]:
        seeds = set(self.seeds)
        return (self.must_grow(cnf, area) for area in self.areas_on(masks) if seeds.isdisjoint(area))
