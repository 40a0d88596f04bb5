from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.single import OFF, ON
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import cells_marked, unvisited, visited
from deduce.rules.regions.visit_count import VisitCount, each_count

EXAMPLE = Example(
    "country",
    grid="3 . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    marks="off: r1c1",
    finds="on: r1c2 r2c1 r2c2",
)


@technique(tier=1, needs=VisitCount, on=each_count, example=EXAMPLE)
def count_needed(grid: Grid, count: VisitCount) -> Iterator[Deduction]:
    """When a region has only as many cells left as its number, the loop visits them all.

    Look first for a number that equals the size of its region. Later, take away the cells known to be off the loop.
    """
    part = count.part(grid)
    if part.closed and (rest := cells_marked(grid, part, ON | OFF)):
        off = cells_marked(grid, part, OFF)
        if len(part.cells) - len(off) == count.bounds(grid)[0]:
            yield Deduction(visited(part, rest), partial(why, grid, count, part, off))


def why(grid: Grid, count: VisitCount, part: Part, off: list[int]) -> Reason:
    rest = f", which is all that its region [has|would have]{' left' if off else ''}"
    return count.needs(
        grid,
        rest,
        [*unvisited(part, off), *part.whole()],
        part.witness(grid),
        "[needs|would need] every cell that it has left",
    )
