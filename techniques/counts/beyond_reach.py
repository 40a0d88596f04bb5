from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.loop.single import OFF, ON
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import barriers, cells_marked, reach, unvisited, visited
from deduce.rules.regions.visit_count import VisitCount, each_count
from deduce.rules.regions.visits import VisitedOnce

EXAMPLE = Example(
    "country",
    grid="3 . . . / . . . . / . . . . / . . . .",
    regions="a a a a / b b c c / b b c c / b b c c",
    marks="on: r1c1",
    finds="off: r1c4",
)


@technique(tier=2, needs=(VisitCount, VisitedOnce), on=each_count, example=EXAMPLE)
def beyond_reach(grid: Grid, count: VisitCount) -> Iterator[Deduction]:
    """A cell too far from one that the loop visits in the same region is off the loop.

    The visit is one unbroken line inside the region, so a number limits how far it can stretch. Count the cells
    on the shortest way between the two, both included. If that is more than the number, the far one is missed.
    """
    part, most = count.part(grid), count.bounds(grid)[1]
    if not part.closed or not (undecided := cells_marked(grid, part, ON | OFF)):
        return
    for start in cells_marked(grid, part, ON):
        steps = reach(grid, part, [start])
        if far := [cell for cell in undecided if steps.get(cell, 0) >= most]:
            near = [cell for cell in steps if steps[cell] < most - 1]
            yield Deduction(unvisited(part, far), partial(why, grid, count, part, start, near))


def why(grid: Grid, count: VisitCount, part: Part, start: int, near: list[int]) -> Reason:
    steps = counted(count.bounds(grid)[1] - 1, "step")
    rest = f". One [is|would be] {grid.lattice.names[start]}, and the rest lie within {steps} of it inside the region"
    premises = [*visited(part, [start]), *barriers(grid, part, near), *part.whole()]
    gist = f"[keeps|would keep] the visit within {steps} of {grid.lattice.names[start]}"
    return count.allows(grid, rest, premises, part.witness(grid, nodes=[start]), gist)
