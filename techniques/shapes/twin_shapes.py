from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import each_patch, headed_by, meetings, twinned
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import shaded

EXAMPLE = Example("diamonds", grid=". . . . / . o . o / . . . . / . s . .", finds="shaded: r2c3")


@technique(tier=1, needs=(Shape, DistinctInRegions), on=each_patch, example=EXAMPLE, formerly=("diagonal-shapes",))
def twin_shapes(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell that would join two circles, or two squares, is shaded.

    Both would count the same thing, so their region would hold that digit twice. A diamond is both a circle and a
    square, so it shares its region with no other shape. Shapes that touch at a corner are a good place to start.
    """
    if (patch := headed_by(grid, head)) and patch.twins:
        yield Deduction([], partial(twinned, grid, patch, "one region [has|would have]"))
    for cell, joined in meetings(grid, head):
        if joined.twins:
            yield Deduction(shaded([cell]), partial(twinned, grid, joined, f"unshading {grid.names[cell]} would join"))
