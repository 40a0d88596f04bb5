from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import TREES, each_tree, loop_of, segments_along, visits_of, with_visit
from deduce.rules.growth.patches import Patch, headed_by, route, showing
from deduce.rules.loop.single import ON
from deduce.rules.shading.cells import named, opened

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . s . . / . . . . / o . . .",
    marks="open: r2c3 r3c3; on: r2c2 r3c3",
    finds="line: r2c2-r2c3-r3c3",
)


@technique(tier=2, needs=TREES, on=each_tree, example=EXAMPLE)
def one_way_through(grid: Grid, head: int) -> Iterator[Deduction]:
    """Two cells of a region that are on the loop are joined by the one way between them.

    The loop visits the region in one stretch. A region has no 2x2 block and no ring, so however it grows there is
    just one way inside it from one cell to another. In particular, two unshaded neighbours on the loop are joined.
    """
    if (patch := headed_by(grid, head)) and len(on := with_visit(grid, patch.cells, ON)) > 1:
        loop = loop_of(grid)
        for cell in on[1:]:
            way = route(grid, patch, cell, on[0])
            way = way[: next(number for number, step in enumerate(way) if number and step in on) + 1]
            yield Deduction(loop.lines(segments_along(grid, way)), partial(why, grid, patch, way))


def why(grid: Grid, patch: Patch, way: list[int]) -> Reason:
    ends = sorted([way[0], way[-1]])
    return Reason(
        f"the loop [takes|would take] in {named(grid, ends)} on one visit to their region, "
        "which has only one way between them",
        premises=[*opened(way), *visits_of(grid, ends, ON)],
        witness=showing(grid, way),
    )
