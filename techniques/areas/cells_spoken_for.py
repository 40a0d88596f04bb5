from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Areas, each_colour
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.areas.reach import Reach, reaches

from .area_bottleneck import bottlenecks
from .errands import committed, errands, routes
from .findings import Finding, under_limits
from .unreachable_cell import out_of_reach

EXAMPLE = Example("nurikabe", grid=". . . . . / . . . . . / . 6 . . 2 / . . . . . / . . . . .", finds="shaded: r1c5")


@technique(tier=4, needs=OneClueEach, on=each_colour, example=EXAMPLE, cost=30)
def cells_spoken_for(grid: Grid, colour: int) -> Iterator[Deduction]:
    """An area that must spend its cells in one place cannot reach as far in another.

    When only one area can get to a 2x2 block or to a stray cell, the way there uses up some of its cells. An area
    that cannot afford a stray must not even touch it. Count again with what is left: it may need a bottleneck, leave
    another block to a neighbour, or fall short of cells that no other area gets to.
    """
    areas = grid.tracker(Areas, colour)
    yield from under_limits(consequences(grid, areas, committed(grid, reaches(grid, areas), errands(grid, areas))))


def consequences(grid: Grid, areas: Areas, every: list[Reach]) -> Iterator[Finding]:
    """What the plain arguments from reach make of these areas."""
    if limited := [reach for reach in every if reach.limits]:
        clues = [reach for reach in every if reach.area.seeds]
        yield from out_of_reach(grid, areas, clues)
        yield from bottlenecks(grid, limited)
        yield from routes(grid, areas, clues, errands(grid, areas))
