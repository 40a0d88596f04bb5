from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import Growing
from deduce.rules.growth.patches import Patch, continued, each_patch, meetings, showing
from deduce.rules.shading.cells import open_in, opened, shaded

EXAMPLE = Example(
    "diamonds", grid=". . . . / o . . . / . . . . / . . s .", marks="2: r2c1; open: r2c3", finds="shaded: r2c2"
)


@technique(tier=2, needs=Growing, on=each_patch, example=EXAMPLE)
def too_big_to_join(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell is shaded if unshading it would join up more cells than the region may have.

    Look at a cell between two groups of unshaded cells. Add up the groups, and one for the cell itself. If that is
    more than a circle in them can hold, or more than nine, the cell keeps them apart.
    """
    for cell, joined in meetings(grid, head):
        if len(joined.cells) > joined.most(grid):
            yield Deduction(shaded([cell]), partial(why, grid, cell, joined))


def why(grid: Grid, cell: int, joined: Patch) -> Reason:
    rest = f", and unshading {grid.names[cell]} would join up {len(joined.cells)}"
    others = open_in(grid, joined.cells)
    return continued(joined.ceiling(grid), rest, opened(others), showing(grid, others, [cell]))
