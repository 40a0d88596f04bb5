from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, continued, headed_by, showing
from deduce.rules.growth.room import Room, each_remote_cell, each_seed, isolation, outskirts, room
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import opened

EXAMPLE = Example(
    "diamonds", grid="o . . . / . . . . / . . . . / . . s .", marks="4: r1c1; shaded: r2c2 r3c1", finds="open: r1c2"
)


def each_seed_or_remote_cell(board: Board) -> list[Site]:
    return each_seed(board) + each_remote_cell(board)


@technique(
    tier=3, needs=(Shape, DistinctInRegions), on=each_seed_or_remote_cell, example=EXAMPLE, formerly=("way-to-a-shape",)
)
def needed_cell(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell is unshaded if without it a region would have too little room, or could reach no shape.

    Imagine the cell shaded, and count the cells that a shape's region could still take. Leave out any that would
    join it to a second circle or a second square. If the count falls short of the shape's digit, the cell is needed.
    So is a gap through which cells without a shape must pass, when their other ways lead to dead ends or to circles
    that are too small.
    """
    if not (patch := headed_by(grid, head)) or (patch.seeds and patch.least(grid) <= len(patch.cells)):
        return
    for cell in outskirts(grid, patch):
        if patch.seeds:
            if left := room(grid, patch, patch.least(grid), without=cell):
                yield Deduction(opened([cell]), partial(why, grid, patch, cell, left))
        elif cut_off := isolation(grid, patch.cells, without=cell):
            yield Deduction(opened([cell]), partial(cut_off.reason_for, grid, patch, f"without {grid.names[cell]}, "))


def why(grid: Grid, patch: Patch, cell: int, left: Room) -> Reason:
    rest = f", but without {grid.names[cell]} would have room for only {len(left.cells)}{left.proviso(grid)}"
    reason = continued(
        patch.floor(grid, len(left.cells)), rest, left.premises(grid, patch), showing(grid, left.cells, [cell])
    )
    return reason._replace(clues=[*reason.clues, *left.clues(patch)])
