from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, continued, headed_by, showing
from deduce.rules.growth.room import Room, each_seed, outskirts, room
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import opened

EXAMPLE = Example(
    "diamonds", grid="o . . . / . . . . / . . . . / . . s .", marks="4: r1c1; shaded: r2c2 r3c1", finds="open: r1c2"
)


@technique(tier=3, needs=(Shape, DistinctInRegions), on=each_seed, example=EXAMPLE)
def needed_cell(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell is unshaded if a region would have too little room without it.

    Imagine the cell shaded, and count the cells that a shape's region could still take. Leave out any that would
    join it to a second circle or a second square. If the count falls short of the shape's digit, the cell is needed.
    """
    if (patch := headed_by(grid, head)) and (least := patch.least(grid)) > len(patch.cells):
        for cell in outskirts(grid, patch):
            if left := room(grid, patch, least, without=cell):
                yield Deduction(opened([cell]), partial(why, grid, patch, cell, left))


def why(grid: Grid, patch: Patch, cell: int, left: Room) -> Reason:
    rest = f". Without {grid.names[cell]} its region would have room for only {len(left.cells)}{left.proviso(grid)}"
    reason = continued(patch.floor(grid), rest, left.premises(grid, patch), showing(grid, left.cells, [cell]))
    return reason._replace(clues=[*reason.clues, *left.clues(patch)])
