from collections.abc import Iterator
from itertools import chain

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Areas, each_colour
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.areas.reach import clue_reaches

from .errands import errands, routes, undone
from .findings import plainly

EXAMPLE = Example(
    "nurikabe",
    grid=". . . 4 . / 3 . . . . / . . . . . / . 2 . . . / . . . . .",
    marks="shaded: r4c3 r4c5 r5c1 r5c3 r5c4 r5c5; open: r3c4 r4c4",
    finds="open: r2c4",
)


@technique(tier=3, needs=OneClueEach, on=each_colour, example=EXAMPLE)
def stray_area(grid: Grid, colour: int) -> Iterator[Deduction]:
    """An area without a clue joins a clue that can take it in.

    Count the steps from each clue's area to the stray one, and add the stray's own cells. Often only one clue has
    that many to spare. Mark the cells that all the short enough routes share.
    """
    areas = grid.tracker(Areas, colour)
    strays, every = [errand for errand in errands(grid, areas) if errand.extra], clue_reaches(grid, areas)
    return plainly(chain(undone(grid, areas, every, strays), routes(grid, areas, every, strays)))
