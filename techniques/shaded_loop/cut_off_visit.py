from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import TREES, each_tree, obstacle, visits_of, with_visit
from deduce.rules.growth.patches import Patch, headed_by, meetings, route, showing, way_to_nearest
from deduce.rules.loop.single import OFF, ON
from deduce.rules.shading.cells import named, open_in, opened, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . s . . / . . . . / o . . .",
    marks="on: r2c2 r2c3; cross: r2c2-r2c3",
    finds="shaded: r2c3",
)


@technique(tier=2, needs=TREES, on=each_tree, example=EXAMPLE, title="Cut-off visit")
def cut_off_visit(grid: Grid, head: int) -> Iterator[Deduction]:
    """Two cells on the loop are not in one region if the loop cannot take the way between them.

    A region has only one way between two cells, and its visit is one stretch. So where the loop passes right beside
    an unshaded cell that it also visits, without a line between them, it passes through a shaded cell. Inside a
    region, a cell that is cut off from a visited one is off the loop.
    """
    for cell, joined in meetings(grid, head, least=1):
        on = with_visit(grid, joined.cells, ON)
        if len(on) > 1 and (way := blocked_way(grid, joined, cell, on)):
            yield Deduction(shaded([cell]), partial(why_shaded, grid, cell, way))
    if (patch := headed_by(grid, head)) and (on := with_visit(grid, patch.cells, ON)):
        for cell in with_visit(grid, patch.cells, ON | OFF):
            if obstacle(grid, way := way_to_nearest(grid, patch, cell, on)):
                yield Deduction(visits_of(grid, [cell], OFF), partial(why_off, grid, way))


def blocked_way(grid: Grid, joined: Patch, cell: int, on: list[int]) -> list[int] | None:
    """A way through the liberty, between two cells on the loop, that the loop cannot follow."""
    start = way_to_nearest(grid, joined, cell, on)[-1]
    ways = (route(grid, joined, start, other) for other in on if other != start)
    return min((way for way in ways if cell in way and obstacle(grid, way)), key=len, default=None)


def why_shaded(grid: Grid, cell: int, way: list[int]) -> Reason:
    ends = sorted([way[0], way[-1]])
    start = f"with {grid.names[cell]} unshaded, {named(grid, ends)} would be on the loop in one region"
    return blocked(grid, way, f"{start}. One visit could not take both", ends)


def why_off(grid: Grid, way: list[int]) -> Reason:
    start = f"the loop's visit to {grid.names[way[-1]]} [cannot|could not] go on to {grid.names[way[0]]} in that region"
    return blocked(grid, way, start, way[-1:])


def blocked(grid: Grid, way: list[int], start: str, on: list[int]) -> Reason:
    found = obstacle(grid, way)
    assert found
    premises = [*opened(open_in(grid, way)), *visits_of(grid, on, ON), found[1]]
    return Reason(f"{start}, as {found[0]}", (), premises, showing(grid, way))
