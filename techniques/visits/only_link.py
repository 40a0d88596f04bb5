from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.loop.single import ON
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import cells_marked, cells_named, fence, place_named, reach, using, visited, way_back
from deduce.rules.regions.visits import PartAt, VisitedOnce, each_region

EXAMPLE = Example(
    "country",
    grid=". . . . / . . . . / . . . . / . . . .",
    regions="a a a a / b b c c / b b c c / b b c c",
    marks="on: r1c1 r1c3",
    finds="on: r1c2",
)


@technique(tier=2, needs=VisitedOnce, on=each_region, example=EXAMPLE)
def only_link(grid: Grid, part_at: PartAt) -> Iterator[Deduction]:
    """Two cells of a region that are on the loop must be joined inside it, by the only link if there is just one.

    The loop's cells in a region form one unbroken line, which never steps outside. If every way between two of
    them passes through the same cell, or along the same segment, the loop uses it. Look in narrow regions.
    """
    if not (part := part_at(grid)) or len(on := cells_marked(grid, part, ON)) < 2:
        return
    steps = reach(grid, part, on[:1])
    for link in way_back(grid, part, steps, on):
        side = reach(grid, part, on[:1], without=link)
        beyond = [cell for cell in on if cell in steps and cell not in side]
        if beyond and not any(cell in side for cell in part.fringe.values()):
            yield Deduction(using(part, link), partial(why, grid, part, link, list(side), beyond))


def why(grid: Grid, part: Part, link: int, side: list[int], beyond: list[int]) -> Reason:
    steps = reach(grid, part, beyond)
    near = min((cell for cell in side if grid[part.visits[cell]] == ON), key=lambda cell: steps.get(cell, 0))
    pair = sorted([near, min(beyond, key=reach(grid, part, [near]).__getitem__)])
    doors = [door for door, cell in part.doors.items() if cell in side]
    whole = (
        f"{cells_named(grid, pair)} [are|would be] on the loop, and must be joined inside their region. "
        f"The only link [is|would be] {place_named(grid, link)}"
    )
    return Reason(
        Argument(whole, gist="a region's cells on the loop must join up inside it, by the only link"),
        premises=[*visited(part, pair), *fence(grid, part, side), *part.premises(doors)],
        witness=part.witness(grid, nodes=pair),
    )
