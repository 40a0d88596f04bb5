from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import Growing
from deduce.rules.growth.patches import headed_by
from deduce.rules.growth.room import each_remote_cell, isolation
from deduce.rules.shading.cells import SHADED, shaded

EXAMPLE = Example(
    "diamonds", grid=". . o . / . . . . / o . . . / . . . s", marks="2: r1c3; 1 2: r3c1", finds="shaded: r1c1"
)


@technique(tier=2, needs=Growing, on=each_remote_cell, example=EXAMPLE)
def out_of_reach(grid: Grid, cell: int) -> Iterator[Deduction]:
    """A cell that no shape's region can reach is shaded.

    Every unshaded cell shares a region with a shape. Walk out from the cell, round the shaded ones. If you meet no
    shape, or only circles too small to stretch that far, the cell belongs to no region. Try corners and pockets.
    """
    if grid.masks[cell] & SHADED and grid.masks[cell] != SHADED:
        if cut_off := isolation(grid, [cell]):
            yield Deduction(shaded([cell]), partial(cut_off.reason, grid, f"a region through {grid.names[cell]}"))
    elif (patch := headed_by(grid, cell)) and not patch.seeds and (cut_off := isolation(grid, patch.cells)):
        yield Deduction([], partial(cut_off.reason_for, grid, patch))
