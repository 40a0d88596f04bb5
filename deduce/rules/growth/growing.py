"""Regions that the shading makes: connected groups of unshaded cells, each small and with a shape in it."""

from collections.abc import Iterable
from functools import partial
from weakref import WeakKeyDictionary

from deduce.core.board import Board
from deduce.core.cnf import FALSE, TRUE, Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid, Tracker
from deduce.core.layer import PENCIL, bits
from deduce.core.rule import Rule
from deduce.rules.digits.houses import DIGITS, lowest
from deduce.rules.growth.patches import (
    LARGEST,
    Patch,
    Patches,
    each_patch,
    each_patch_with_digits,
    headed_by,
    linking,
    showing,
)
from deduce.rules.shading.cells import OPEN, PrintedOpen, areas_of, named, opened
from deduce.rules.shading.colours import cells_of

Members = dict[int, int]
"""For each cell within reach of a shape, the literal for "it is in that shape's region"."""


class Growing(PrintedOpen):
    """Its cells are those where shapes stand."""

    def __init__(self, board: Board, seeds: Iterable[int]) -> None:
        statement = (
            f"Unshaded cells joined side to side form a region, of at most {LARGEST} cells. "
            "Every region contains a shape, and shapes are never shaded."
        )
        super().__init__(seeds, statement)
        self.board = board
        self._members: WeakKeyDictionary[Cnf, dict[int, Members]] = WeakKeyDictionary()
        self._sizes: WeakKeyDictionary[Cnf, dict[int, list[int]]] = WeakKeyDictionary()

    def regions_in(self, answer: Answer) -> list[list[int]]:
        return areas_of(self.board.lattice, cells_of(self.board, answer, OPEN))

    def region_of(self, answer: Answer, cell: int) -> list[int]:
        return next((region for region in self.regions_in(answer) if cell in region), [])

    def holds(self, answer: Answer) -> bool:
        regions = self.regions_in(answer)
        shapes_in = [len(set(region).intersection(self.cells)) for region in regions]
        return all(shapes_in) and sum(shapes_in) == len(self.cells) and all(len(cells) <= LARGEST for cells in regions)

    def trackers(self, grid: Grid) -> list[Tracker]:
        return [Patches(self.board, self.cells)]

    def checks(self) -> list[Site]:
        return each_patch(self.board)

    def breach(self, grid: Grid, subject: int) -> Why | None:
        if not (patch := headed_by(grid, subject)):
            return None
        if len(patch.cells) > LARGEST:
            return partial(_fault, grid, patch, f"{len(patch.cells)} cells, more than {LARGEST}", False)
        if not patch.seeds and not patch.liberties(grid):
            return partial(_fault, grid, patch, "no shape, and no way to reach one", True)
        return None

    def members(self, cnf: Cnf) -> dict[int, Members]:
        """The region of each shape, for the clauses of any rule about regions."""
        if cnf not in self._members:
            self._members[cnf] = {seed: self._spread(cnf, seed) for seed in self.cells}
        return self._members[cnf]

    def sizes(self, cnf: Cnf) -> dict[int, list[int]]:
        """For each shape, the literals for "its region has at least k cells", up to one too many."""
        if cnf not in self._sizes:
            regions = self.members(cnf).items()
            self._sizes[cnf] = {seed: cnf.tally(list(cells.values()), LARGEST + 1) for seed, cells in regions}
        return self._sizes[cnf]

    def _spread(self, cnf: Cnf, seed: int) -> Members:
        """A cell is in the region if a short walk over unshaded cells leads to it. A walk may double back."""
        neighbours = self.board.lattice.neighbours
        members = walk_ends = {seed: TRUE}
        for _ in range(LARGEST - 1):
            comes_from: dict[int, list[int]] = {}
            for cell, literal in walk_ends.items():
                for other in neighbours[cell]:
                    comes_from.setdefault(other, []).append(literal)
            walk_ends = {
                cell: TRUE if cell == seed else cnf.all_of([cnf.has(cell, OPEN), cnf.any_of(before)])
                for cell, before in comes_from.items()
            }
            walk_ends = {cell: literal for cell, literal in walk_ends.items() if literal != FALSE}
            members = members | walk_ends
        return members

    def encode(self, cnf: Cnf) -> None:
        lattice, regions = self.board.lattice, self.members(cnf).values()
        for cell in lattice.cells:
            cnf.add([-cnf.has(cell, OPEN), *(members[cell] for members in regions if cell in members)])
        for members in regions:
            for cell, inside in members.items():
                for other in lattice.neighbours[cell]:
                    cnf.add([-inside, -cnf.has(other, OPEN), members.get(other, FALSE)])
        for at_least in self.sizes(cnf).values():
            cnf.add([-at_least[-1]])


def _fault(grid: Grid, patch: Patch, having: str, walled: bool) -> Reason:
    premises = [*opened(patch.cells), *(patch.walls(grid) if walled else ())]
    return Reason(f"{patch.label(grid)} [has|would have] {having}", (), premises, showing(grid, patch.cells))


class DistinctInRegions(Rule):
    statement = "No digit repeats in a region."

    def __init__(self, growing: Growing) -> None:
        self.growing = growing

    def holds(self, answer: Answer) -> bool:
        names, regions = self.growing.board.names, self.growing.regions_in(answer)
        return all(len({answer[names[cell]] for cell in region}) == len(region) for region in regions)

    def checks(self) -> list[Site]:
        return each_patch_with_digits(self.growing.board)

    def breach(self, grid: Grid, subject: int) -> Why | None:
        if patch := headed_by(grid, subject):
            masks, placed = grid.masks, 0
            for cell in patch.cells:
                if masks[cell] < PENCIL:
                    if masks[cell] & placed:
                        return partial(_repeat, grid, patch, masks[cell])
                    placed |= masks[cell]
        return None

    def encode(self, cnf: Cnf) -> None:
        for members in self.growing.members(cnf).values():
            for digit in bits(DIGITS):
                seen = FALSE
                for cell, inside in members.items():
                    elsewhere, seen_before, seen = [-inside, -cnf.has(cell, 1 << digit)], seen, cnf.fresh()
                    cnf.add([*elsewhere, -seen_before])
                    cnf.add([*elsewhere, seen])
                    cnf.add([-seen_before, seen])


def _repeat(grid: Grid, patch: Patch, digit: int) -> Reason:
    twins = [cell for cell in patch.cells if grid[cell] == digit][:2]
    because = f"{patch.label(grid)} [has|would have] {lowest(digit)} twice, in {named(grid, twins)}"
    return Reason(because, (), [*twins, *linking(grid, patch, twins)], showing(grid, patch.cells, twins))
