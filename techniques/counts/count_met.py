from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.single import OFF, ON
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import cells_marked, cells_named, unvisited, visited
from deduce.rules.regions.visit_count import VisitCount, each_count

EXAMPLE = Example(
    "country",
    grid="2 . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    marks="on: r1c2 r2c2",
    finds="off: r1c1 r2c1",
)


@technique(tier=1, needs=VisitCount, on=each_count, example=EXAMPLE)
def count_met(grid: Grid, count: VisitCount) -> Iterator[Deduction]:
    """When a region has as many cells on the loop as its number, its other cells are off the loop.

    Count every cell that is known to be on the loop, whether or not a line has reached it yet.
    """
    part = count.part(grid)
    on = cells_marked(grid, part, ON)
    if len(on) == count.bounds(grid)[1] and (rest := cells_marked(grid, part, ON | OFF)):
        yield Deduction(unvisited(part, rest), partial(why, grid, count, part, on))


def why(grid: Grid, count: VisitCount, part: Part, on: list[int]) -> Reason:
    rest = f", and the loop [visits|would visit] {cells_named(grid, on)}"
    return count.allows(
        grid,
        rest,
        [*visited(part, on), *part.premises()],
        part.witness(grid, nodes=on),
        "[has|would have] all its cells",
    )
