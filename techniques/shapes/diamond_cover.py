from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import visits_of, with_visit
from deduce.rules.growth.patches import Patch, each_patch_with_loop, headed_by, linking, meetings, showing
from deduce.rules.growth.shape_counts import Circle, Square
from deduce.rules.growth.shapes import Shape
from deduce.rules.loop.covering import ThroughShaded
from deduce.rules.loop.single import OFF, ON
from deduce.rules.shading.cells import open_in, opened, shaded

EXAMPLE = Example("diamonds", grid=". . . . / . d . . / . . . . / . . s .", finds="on: r2c2 r1c2 r2c1 r2c3 r3c2")


@technique(tier=2, needs=(Circle, Square, ThroughShaded), on=each_patch_with_loop, example=EXAMPLE)
def diamond_cover(grid: Grid, head: int) -> Iterator[Deduction]:
    """The loop visits all of a diamond's region, and every cell beside it.

    A diamond's digit is both the size of its region and the number of its cells on the loop, so none is missed. A
    cell beside the region either belongs to it or is shaded, and is on the loop in both cases. It follows that the
    region cannot join up with a cell that the loop misses.
    """
    if (patch := headed_by(grid, head)) and (diamond := patch.diamond):
        marks = visits_of(grid, patch.cells + patch.rim, ON)
        yield Deduction(marks, partial(why, grid, patch, diamond))
    for cell, joined in meetings(grid, head):
        if (diamond := joined.diamond) and (missed := with_visit(grid, joined.cells, OFF)):
            yield Deduction(shaded([cell]), partial(why_apart, grid, joined, diamond, cell, missed[0]))


def why(grid: Grid, patch: Patch, diamond: Shape) -> Reason:
    because = (
        f"the loop covers the whole region of {diamond.label(grid)}, and a cell beside it is either in it or shaded"
    )
    return Reason(because, diamond.clues, opened(patch.cells), showing(grid, patch.cells))


def why_apart(grid: Grid, joined: Patch, diamond: Shape, cell: int, missed: int) -> Reason:
    return Reason(
        f"the loop covers the whole region of {diamond.label(grid)}, "
        f"and unshading {grid.names[cell]} would add {grid.names[missed]}, which it misses",
        diamond.clues,
        [*linking(grid, joined, [diamond.cell, missed]), *visits_of(grid, [missed], OFF)],
        showing(grid, open_in(grid, joined.cells), [cell]),
    )
