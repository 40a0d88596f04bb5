from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Areas, each_colour
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.areas.reach import clue_reaches
from deduce.rules.shading.blocks import NoBlock

from .errands import errands, routes
from .findings import plainly

EXAMPLE = Example(
    "nurikabe",
    grid=". . 3 . 1 / . . . . . / 6 . . . . / . . . . . / . . 3 . .",
    marks="shaded: r1c4 r2c4 r2c5",
    finds="open: r3c2",
)


@technique(tier=3, needs=(OneClueEach, NoBlock), on=each_colour, example=EXAMPLE)
def reach_the_pool(grid: Grid, colour: int) -> Iterator[Deduction]:
    """Some area must get to each 2x2 block, so a cell that every route there uses is part of one.

    No block may be all of the other colour, a pool, so each has a cell of some area. Look at blocks far from the
    clues. Often just one area can get to one. Mark the cells that all the short enough routes share.
    """
    areas = grid.tracker(Areas, colour)
    pools = [errand for errand in errands(grid, areas) if not errand.extra]
    return plainly(routes(grid, areas, clue_reaches(grid, areas), pools))
