from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import TREES, each_tree, loop_of, obstacle, segments_along, visits_of, with_visit
from deduce.rules.growth.patches import Patch, headed_by, meetings, route, showing, way_to_nearest
from deduce.rules.loop.single import OFF, ON
from deduce.rules.shading.cells import named, open_in, opened, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . s . . / . . . . / o . . .",
    marks="open: r2c3 r3c3; on: r2c2 r3c3",
    finds="line: r2c2-r2c3-r3c3",
)


@technique(tier=2, needs=TREES, on=each_tree, example=EXAMPLE, formerly=("cut-off-visit",))
def one_way_through(grid: Grid, head: int) -> Iterator[Deduction]:
    """Two cells of a region that are on the loop are joined by the one way between them.

    The loop visits the region in one stretch. A region has no 2x2 block and no ring, so however it grows there is
    just one way inside it from one cell to another. If the loop cannot take that way, the two are not both on the
    loop, or not in one region: then a cell that would join them is shaded.
    """
    if (patch := headed_by(grid, head)) and (on := with_visit(grid, patch.cells, ON)):
        for cell in on[1:]:
            way = route(grid, patch, cell, on[0])
            way = way[: next(number for number, step in enumerate(way) if number and step in on) + 1]
            yield Deduction(loop_of(grid).lines(segments_along(grid, way)), partial(why_joined, grid, way))
        for cell in with_visit(grid, patch.cells, ON | OFF):
            if obstacle(grid, way := way_to_nearest(grid, patch, cell, on)):
                yield Deduction(visits_of(grid, [cell], OFF), partial(why_off, grid, way))
    for cell, joined in meetings(grid, head, least=1):
        on = with_visit(grid, joined.cells, ON)
        if len(on) > 1 and (blocked := blocked_way(grid, joined, cell, on)):
            yield Deduction(shaded([cell]), partial(why_shaded, grid, cell, blocked))


def blocked_way(grid: Grid, joined: Patch, cell: int, on: list[int]) -> list[int] | None:
    """A way through the liberty, between two cells on the loop, that the loop cannot follow."""
    start = way_to_nearest(grid, joined, cell, on)[-1]
    ways = (route(grid, joined, start, other) for other in on if other != start)
    return min((way for way in ways if cell in way and obstacle(grid, way)), key=len, default=None)


def why_joined(grid: Grid, way: list[int]) -> Reason:
    ends = sorted([way[0], way[-1]])
    because = Argument(
        f"one visit [takes|would take] in {named(grid, ends)}, and their region has only one way between them",
        gist="a region's cells on the loop are joined inside it",
    )
    return Reason(because, (), [*opened(way), *visits_of(grid, ends, ON)], showing(grid, way))


def why_shaded(grid: Grid, cell: int, way: list[int]) -> Reason:
    ends = sorted([way[0], way[-1]])
    start = f"unshading {grid.names[cell]} would put {named(grid, ends)} in one region, to be visited separately"
    return why_blocked(grid, way, start, ends)


def why_off(grid: Grid, way: list[int]) -> Reason:
    start = f"the region's one visit, at {grid.names[way[-1]]}, [cannot|could not] reach {grid.names[way[0]]}"
    return why_blocked(grid, way, start, way[-1:])


def why_blocked(grid: Grid, way: list[int], start: str, on: list[int]) -> Reason:
    found = obstacle(grid, way)
    assert found
    premises = [*opened(open_in(grid, way)), *visits_of(grid, on, ON), found[1]]
    return Reason(Argument(f"{start}, as {found[0]}", gist=start), (), premises, showing(grid, way))
