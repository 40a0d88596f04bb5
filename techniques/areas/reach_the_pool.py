from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.lattice import cell_set
from deduce.core.technique import Example, technique
from deduce.core.wording import indefinite
from deduce.rules.areas.area import Areas, each_colour
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.areas.reach import Reach, beyond_all, clue_reaches
from deduce.rules.shading.blocks import Block, NoBlock, block_label
from deduce.rules.shading.cells import noun

from .ripples import sea_round

EXAMPLE = Example(
    "nurikabe",
    grid=". . 3 . 1 / . . . . . / 6 . . . . / . . . . . / . . 3 . .",
    marks="shaded: r1c4 r2c4 r2c5",
    finds="open: r3c2",
)


@technique(tier=3, needs=(OneClueEach, NoBlock), on=each_colour, example=EXAMPLE)
def reach_the_pool(grid: Grid, colour: int) -> Iterator[Deduction]:
    """When only one area can get to a 2x2 block, it must go there.

    No block may be all of the other colour, a pool, so each has a cell of some area. Look at blocks far from the
    clues. If just one area can get to one, mark the cells that all its short enough routes share.
    """
    areas = grid.tracker(Areas, colour)
    growing, sure = [reach for reach in clue_reaches(grid, areas) if reach.area.missing], areas.sure
    for pool, block in sea_round(grid, areas).pools.items():
        if not pool & sure and len(able := [reach for reach in growing if reach.cells & pool]) == 1:
            for cell in able[0].on_every_route(pool):
                yield Deduction([(cell, colour)], partial(why, grid, able[0], block, cell))


def why(grid: Grid, reach: Reach, block: Block, cell: int) -> Reason:
    areas = reach.areas
    because = (
        f"{block_label(grid, block)} needs {indefinite(noun(grid.board, areas.colour))}. "
        f"Only {areas.label(reach.area)} [can|could] get there, and only by way of {grid.names[cell]}"
    )
    return beyond_all(grid, areas, because, cell_set(block), without=1 << cell)
