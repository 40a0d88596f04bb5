from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.single import crosses
from deduce.rules.regions.visit_count import VisitCount, each_count

EXAMPLE = Example(
    "country",
    grid="1 . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    finds="cross: r1c1-r1c2 r1c1-r2c1 r1c2-r2c2 r2c1-r2c2",
)


@technique(tier=2, needs=VisitCount, on=each_count, example=EXAMPLE)
def count_of_one(grid: Grid, count: VisitCount) -> Iterator[Deduction]:
    """In a region numbered 1, no line joins two of its cells.

    The loop only clips such a region: it goes in and out by two doors of the same cell. Cross out every segment
    inside the region, and the cells without two doors become dead ends.
    """
    if count.bounds(grid)[1] == 1 and (part := count.part(grid)).inner:
        rest = ", and a line inside its region would join two"
        yield Deduction(crosses(part.inner), lambda: count.allows(grid, rest, part.premises(), part.witness(grid)))
