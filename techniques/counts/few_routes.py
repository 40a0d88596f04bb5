from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.regions.routes import agreed, listing
from deduce.rules.regions.visit_count import VisitCount, each_count
from deduce.rules.regions.visits import VisitedOnce

EXAMPLE = Example(
    "country",
    grid="3 . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    finds="on: r1c2 r2c1",
)


@technique(tier=3, needs=(VisitCount, VisitedOnce), on=each_count, example=EXAMPLE)
def few_routes(grid: Grid, count: VisitCount) -> Iterator[Deduction]:
    """When a number leaves only a few routes through its region, mark what they all share.

    List the lines of the right length that fit the marks and have a door at each end. A cell or segment on all of
    them is on the loop, and one on none of them is not. Nor is a door at which none of them ends.
    """
    if found := listing(grid, count.part(grid), count):
        yield from agreed(found, partial(found.reason, grid))
