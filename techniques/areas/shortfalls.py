"""How pencil marks can leave an area short of room, or an errand with no area to run it."""

from collections.abc import Iterator
from functools import partial, reduce
from operator import or_

from deduce.core.grid import Grid
from deduce.core.lookahead import Stroke
from deduce.rules.areas.area import Areas
from deduce.rules.areas.reach import Reach, reaches

from .coast import offshore
from .errands import committed, errands, growing, undone
from .findings import Finding, joined, limits_in


def shortfall(grid: Grid, areas: Areas, before: list[Reach], new: int, most_limits: int) -> Iterator[Stroke]:
    """The one that is soonest told, given the reaches as they were before these cells were marked."""
    found = (finding.parts() for finding in _shortfalls(grid, areas, before, new, most_limits > 0))
    parts = min(found, key=limits_in, default=[])
    if parts and limits_in(parts) <= most_limits:
        yield Stroke([], lambda _: joined(parts))


def _shortfalls(grid: Grid, areas: Areas, before: list[Reach], new: int, limited: bool) -> Iterator[Finding]:
    """Among the areas that could get near the marks, and the errands that those could run."""
    near = grid.lattice.with_ring(new)
    ground = reduce(or_, (reach.cells for reach in before if reach.cells & near), near)
    every = [offshore(grid, reach) if limited and reach.cells & near else reach for reach in reaches(grid, areas)]
    due = [errand for errand in errands(grid, areas) if errand.goal & ground]
    bound = committed(grid, every, due if limited else [])
    for reach in growing(every + bound):
        if (rule := reach.area.rule) and reach.cells.bit_count() < rule.size:
            yield Finding([], partial(reach.cramped, grid, "{} would have room for only {}"))
    yield from undone(grid, areas, bound, due)
