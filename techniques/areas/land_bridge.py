from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import AreaRule, Areas, each_colour
from deduce.rules.areas.reach import reaches
from deduce.rules.shading.connected import Connected

from .cells_spoken_for import consequences
from .coast import offshore
from .errands import committed, errands
from .findings import under_limits

EXAMPLE = Example(
    "nurikabe",
    grid=". 2 . . . / . . . . . / . . . . . / . . . . 7 / . . . . .",
    marks="shaded: r2c1 r5c1",
    finds="shaded: r3c1 r4c1",
)


@technique(tier=4, needs=(AreaRule, any_form(Connected)), on=each_colour, example=EXAMPLE, cost=100)
def land_bridge(grid: Grid, colour: int) -> Iterator[Deduction]:
    """An area stays out of the cells where it would close a wall and cut the other colour in two.

    Areas that meet corner to corner form a wall, and the border is part of it. An area in such a wall cannot grow
    round a cell of the other colour and touch the wall again, whichever route it takes. Count its reach again
    without those cells: it may need a bottleneck, lose a route, or leave cells that no area gets to.
    """
    areas = grid.tracker(Areas, colour)
    every = [offshore(grid, reach) for reach in reaches(grid, areas)]
    if any(reach.limits for reach in every):
        yield from under_limits(consequences(grid, areas, every))
        due = errands(grid, areas)
        if found := list(consequences(grid, areas, committed(grid, every, due))):
            unwalled = consequences(grid, areas, committed(grid, reaches(grid, areas), due))
            anyway = {mark for finding in unwalled for mark in finding.marks}
            yield from under_limits(finding for finding in found if not anyway.issuperset(finding.marks))
