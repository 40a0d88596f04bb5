from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import is_undecided, opened
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import BORDER, NONE, Walls, each_wall_contact, why_not_shaded

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . . . / . . . . . . / . . . . . . / . . . . . . / . . . . . . / . . . . . .",
    marks="shaded: r2c3 r3c2 r3c4 r4c5 r5c4",
    finds="open: r4c3",
)


@technique(tier=2, needs=(Apart, Connected), on=each_wall_contact, example=EXAMPLE, title="Closing a ring")
def closing_ring(grid: Grid, cell: int) -> Iterator[Deduction]:
    """A cell that would close a ring of shaded cells is open.

    Shaded cells that touch at their corners form a wall. When a wall bends round so that one cell touches it at
    two corners, shading that cell would shut in whatever lies inside.
    """
    if is_undecided(grid[cell]) and grid.tracker(Walls).met_twice(cell) not in (NONE, BORDER):
        yield Deduction(opened([cell]), partial(why_not_shaded, grid, cell))
