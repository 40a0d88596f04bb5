from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.regions.routes import agreed, listing
from deduce.rules.regions.visits import PartAt, VisitedOnce, each_region

EXAMPLE = Example(
    "country",
    grid=". . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    marks="line: r1c2-r1c3; on: r1c1",
    finds="line: r1c2-r1c1-r2c1",
)


@technique(tier=3, needs=VisitedOnce, on=each_region, example=EXAMPLE)
def ways_across(grid: Grid, part_at: PartAt) -> Iterator[Deduction]:
    """When only a few routes from door to door take in all of a region's cells on the loop, mark what they share.

    The loop crosses a region in one line, which must pick up every cell and line already marked there. In a small
    region, list those lines. A cell or segment on all of them is on the loop, and one on none of them is not.
    """
    if (part := part_at(grid)) and (found := listing(grid, part)):
        yield from agreed(found, partial(found.reason, grid))
