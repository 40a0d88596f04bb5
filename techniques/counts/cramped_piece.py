from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.single import OFF, ON
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import cells_marked, cells_named, fence, reach, unvisited
from deduce.rules.regions.visit_count import VisitCount, each_count
from deduce.rules.regions.visits import VisitedOnce

EXAMPLE = Example(
    "country",
    grid="3 . . . / . . . . / . . . . / . . . .",
    regions="a a a a / b b c c / b b c c / b b c c",
    marks="cross: r1c3-r1c4",
    finds="off: r1c4",
)


@technique(tier=2, needs=(VisitCount, VisitedOnce), on=each_count, example=EXAMPLE)
def cramped_piece(grid: Grid, count: VisitCount) -> Iterator[Deduction]:
    """A piece of a region that is too small for the region's number is off the loop.

    Crosses and missed cells can cut a region into pieces. The loop visits the region in one line, so it must find
    all of its cells in one of them.
    """
    part, least = count.part(grid), count.bounds(grid)[0]
    if not part.closed or least < 2:
        return
    seen: set[int] = set()
    for cell in cells_marked(grid, part, ON | OFF):
        if cell not in seen:
            seen.update(piece := sorted(reach(grid, part, [cell])))
            if len(piece) < least:
                yield Deduction(unvisited(part, piece), partial(why, grid, count, part, piece))


def why(grid: Grid, count: VisitCount, part: Part, piece: list[int]) -> Reason:
    rest = f" in one line, and the piece at {cells_named(grid, piece[:1])} [has|would have] only {len(piece)}"
    gist = f"[does|would] not fit in the piece at {cells_named(grid, piece[:1])}"
    return count.needs(grid, rest, [*fence(grid, part, piece), *part.whole()], part.witness(grid, nodes=piece), gist)
