from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.lookahead import pencilled
from deduce.core.technique import Example, technique
from deduce.rules.loop.single import ON
from deduce.rules.regions.borders import BordersVisited
from deduce.rules.regions.passage import cells_marked, cells_named, visited
from deduce.rules.regions.visit_count import VisitCount, each_count

EXAMPLE = Example(
    "country",
    grid="1 . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a c c b / d c c b / d d d d",
    finds="on: r2c2",
)


@technique(tier=3, needs=(BordersVisited, VisitCount), on=each_count, example=EXAMPLE, lookahead=True)
def costly_gap(grid: Grid, count: VisitCount) -> Iterator[Deduction]:
    """A cell is on the loop if missing it would put too many cells on the loop in a numbered region next door.

    A gap needs all its neighbours across borders to be visited. Look for a cell that sits in the crook of a region
    with a small number, so that it faces two or three of that region's cells.
    """
    part = count.part(grid)
    on = cells_marked(grid, part, ON)
    spare = count.bounds(grid)[1] - len(on)
    for gap, facing in part.faced.items():
        if len(facing) > spare and len(needed := [cell for cell in facing if cell not in on]) > spare:
            yield Deduction(visited(part, [gap]), partial(why, grid, count, gap, needed, on))


def why(grid: Grid, count: VisitCount, gap: int, needed: list[int], on: list[int]) -> Reason:
    part = count.part(grid)
    rest = f", but a gap at {grid.lattice.names[gap]} would put {cells_named(grid, needed)} on the loop"
    rest += f" as well as {cells_named(grid, on)}" if on else ""
    witness = part.witness(grid, nodes=[gap], other=needed) | pencilled(grid, visited(part, needed))
    return count.allows(grid, rest, visited(part, on), witness)
