from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, each_patch, headed_by, linking, meetings, showing, spanning
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import shaded

EXAMPLE = Example("diamonds", grid=". . . . / . o . o / . . . . / . s . .", finds="shaded: r2c3")


@technique(tier=2, needs=(Shape, DistinctInRegions), on=each_patch, example=EXAMPLE)
def twin_shapes(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell that would join two circles, or two squares, is shaded.

    Both would count the same thing, so their region would hold that digit twice. A diamond is both a circle and a
    square, so it shares its region with no other shape.
    """
    if (patch := headed_by(grid, head)) and patch.twins:
        yield Deduction([], partial(why, grid, patch, "one region [has|would have]"))
    for cell, joined in meetings(grid, head):
        if joined.twins:
            yield Deduction(shaded([cell]), partial(why, grid, joined, f"unshading {grid.names[cell]} would join"))


def why(grid: Grid, patch: Patch, start: str) -> Reason:
    one, other = patch.twins
    cells = [one.cell, other.cell]
    return Reason(
        f"{start} {one.label(grid)} and {other.label(grid)}, which would then repeat a digit",
        one.clues + other.clues,
        linking(grid, patch, cells),
        showing(grid, spanning(grid, patch, cells)),
    )
