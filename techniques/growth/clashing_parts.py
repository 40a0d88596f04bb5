from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import lowest
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, each_patch_with_digits, linking, meetings, showing
from deduce.rules.shading.cells import named, open_in, shaded

EXAMPLE = Example("diamonds", grid=". . . . / . s . . / . . . . / . . o .", marks="5: r1c2 r2c4", finds="shaded: r2c3")


@technique(tier=2, needs=DistinctInRegions, on=each_patch_with_digits, example=EXAMPLE)
def clashing_parts(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell is shaded if unshading it would put the same digit twice in one region.

    Look at a cell between two groups of unshaded cells, and compare the digits already placed in them.
    """
    masks = grid.masks
    for cell, joined in meetings(grid, head):
        holder: dict[int, int] = {}
        for other in joined.cells:
            if masks[other] < PENCIL and holder.setdefault(masks[other], other) != other:
                yield Deduction(shaded([cell]), partial(why, grid, cell, joined, [holder[masks[other]], other]))


def why(grid: Grid, cell: int, joined: Patch, twins: list[int]) -> Reason:
    because = (
        f"unshading {grid.names[cell]} would put the {lowest(grid[twins[0]])}s of {named(grid, twins)} in one region"
    )
    return Reason(
        because, (), [*twins, *linking(grid, joined, twins)], showing(grid, open_in(grid, joined.cells), [cell])
    )
