"""Growing regions as the loop sees them."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from deduce.core.cnf import Cnf
from deduce.core.deduction import Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.rules.growing import Growing
from deduce.rules.loop import Loop
from deduce.rules.patches import OUTLINE, Patches
from deduce.rules.paths import LINE
from deduce.rules.regions import CellWatch, Part, Regions
from deduce.rules.shading import SHADED, opened, shaded
from deduce.rules.visits import VisitedOnce


class GrownRegions(Regions):
    """A part is a patch, and its doors lead to shaded cells. The loop must pass through all of those."""

    def __init__(self, growing: Growing, loop: Loop) -> None:
        super().__init__(loop)
        self.growing = growing
        self._part = lru_cache(maxsize=4096)(self._new_part)

    def part(self, grid: Grid, cell: int) -> Part | None:
        patch = grid.tracker(Patches).at[cell]
        return self._part(patch.cells, patch.head, *patch.liberties(grid)) if patch else None

    def _new_part(self, cells: tuple[int, ...], head: int, *liberties: int) -> Part:
        part = Part(self, cells, lambda other: other not in liberties)
        part.label = f"the region of {self.loop.nodes.names[head]}"
        return part

    def premises(self, part: Part, outside: Sequence[int]) -> list[Mark]:
        return [*opened(part.cells), *shaded(outside)]

    def elsewhere(self, grid: Grid, part: Part, cells: Collection[int]) -> tuple[str, list[Mark]] | None:
        # The furthest is the least likely to have been shaded by the what-if in hand.
        lattice = grid.lattice
        missed = [cell for cell in lattice.cells if grid[cell] == SHADED and cell not in cells]
        if not missed:
            return None
        cell = max(missed, key=lambda cell: abs(cell - part.cells[0]))
        return f"the shaded cell {lattice.names[cell]}", shaded([cell])

    def sites(self, watch: CellWatch) -> list[Site]:
        places = enumerate(self.loop.nodes.places)
        return [Site(cell, place, [((OUTLINE, cell), ANY), *watch(cell)]) for cell, place in places]


class GrownVisitedOnce(VisitedOnce):
    regions: GrownRegions

    def encode(self, cnf: Cnf) -> None:
        loop = self.regions.loop
        exits = []
        for cell, around in enumerate(loop.around):
            doors = [cnf.all_of([cnf.has(way, LINE), cnf.has(loop.beyond(cell, way), SHADED)]) for way in around]
            exits.append(cnf.tally(doors, 2)[1:])
        for members in self.regions.growing.members(cnf).values():
            cnf.exactly([cnf.all_of([inside, used]) for cell, inside in members.items() for used in exits[cell]], 2)
