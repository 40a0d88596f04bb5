"""Places that some clue's area must get to, and what going there costs the only one that can."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from deduce.core.deduction import Reason
from deduce.core.grid import Grid, view
from deduce.core.lattice import first_of
from deduce.core.layer import bits
from deduce.rules.areas.area import Areas
from deduce.rules.areas.reach import Limit, Reach, beyond_all, every_cell, rivals_of
from deduce.rules.shading.blocks import block_label
from deduce.rules.shading.cells import named
from deduce.rules.shading.colours import outlined, painted

from .findings import Finding
from .ripples import sea_round


class Errand(NamedTuple):
    """Cells of which some area must take one: a block that would be a pool, or a stray area."""

    cells: int
    goal: int
    """Where a route to it ends: in the block, or beside the stray."""
    extra: int
    """The cells of a stray, which come with it."""

    def able(self, every: list[Reach]) -> list[Reach]:
        return [reach for reach in every if reach.cells & self.goal and reach.gets_to(self.goal, self.extra)]

    def task(self, grid: Grid, areas: Areas) -> str:
        if self.extra:
            return f"take in {grid.named(bits(first_of(self.cells)))}"
        return f"keep {block_label(grid, sea_round(grid, areas).pools[self.cells])} from being a pool"

    def beyond(self, grid: Grid, areas: Areas, every: list[Reach], because: str, without: int = 0) -> list[Reason]:
        """That none of these areas can run it."""
        *short, _ = beyond_all(grid, every, because, self.goal, self.extra, without)
        stray = painted(self.cells, areas.colour) if self.extra else []
        return [*short, Reason(because, (), stray, outlined(grid, self.cells))]

    def left_to(self, grid: Grid, reach: Reach, every: list[Reach], then: str = "") -> list[Reason]:
        areas = reach.areas
        because = f"only {areas.label(reach.area)} [can|could] {self.task(grid, areas)}{then}"
        return self.beyond(grid, areas, rivals_of(reach, every), because)

    def on_the_way(self, reach: Reach) -> int:
        """The cells that an area can get to as well: those on a route here, or on a branch that it has cells for."""
        lattice, allowed, spare = reach.areas.lattice, reach.allowed, reach.area.missing - self.extra

        def grown(cells: int, _: object = None) -> int:
            return cells | lattice.border(cells) & allowed

        # Entry n of each has the cells that a route from that end gets to with n + 1 cells.
        out = list(accumulate(range(spare - 1), grown, initial=grown(reach.area.cells)))
        back = list(accumulate(range(spare - 1), grown, initial=self.goal & allowed))
        ends, found = reach.area.cells | (self.cells if self.extra else 0), 0
        for spent in range(spare):
            if route := reduce(or_, (out[step] & back[spent - step] for step in range(spent + 1))):
                found = grown(found) | route | ends
        return found


@view(every_cell)
def errands(grid: Grid, areas: Areas) -> list[Errand]:
    if not areas.one_each:
        return []
    sure = areas.sure
    strays = [Errand(area.cells, area.border, area.cells.bit_count()) for area in areas.meeting(sure) if not area.seeds]
    return strays + [Errand(pool, pool, 0) for pool in sea_round(grid, areas).pools if not pool & sure]


def growing(every: list[Reach]) -> list[Reach]:
    return [reach for reach in every if reach.area.missing]


def routes(grid: Grid, areas: Areas, every: list[Reach], due: list[Errand]) -> Iterator[Finding]:
    """The cells that all the routes to an errand share, whichever area runs it."""
    runners = growing(every)
    for errand in due:
        able = errand.able(runners)
        # Several areas are seldom all funnelled into a block that is open on every side, and to look is dear.
        if len(able) == 1 or (able and (errand.extra or errand.cells & ~areas.free)):
            shared = ~areas.sure
            for reach in able:
                shared &= shared and grid.lattice.route(reach.area.cells, errand.goal, reach.allowed)
            for cell in bits(shared):
                if not any(reach.spread(errand.extra, 1 << cell) & errand.goal for reach in able):
                    yield Finding([(cell, areas.colour)], partial(_why_route, grid, every, errand, able, cell))


def _why_route(grid: Grid, every: list[Reach], errand: Errand, able: list[Reach], cell: int) -> list[Reason]:
    areas, way = able[0].areas, f"by way of {grid.names[cell]}"
    task = errand.task(grid, areas)
    if able[1:]:
        because = f"whichever {areas.called} is to {task} [must|would have to] come {way}"
    else:
        because = f"only {areas.label(able[0].area)} [can|could] {task}, and only {way}"
    return errand.beyond(grid, areas, every, because, 1 << cell)


def undone(grid: Grid, areas: Areas, every: list[Reach], due: list[Errand]) -> Iterator[Finding]:
    """The errands that no area can run."""
    runners = growing(every)
    for errand in due:
        if not errand.able(runners):
            because = f"no {areas.called} [can|could] {errand.task(grid, areas)}"
            yield Finding([], partial(errand.beyond, grid, areas, every, because))


def committed(grid: Grid, every: list[Reach], due: list[Errand]) -> list[Reach]:
    """Each clue's area, kept within reach of the errands that fall to it, and clear of the strays it cannot afford."""
    every = [reach for reach in every if reach.area.seeds]
    found = {reach.area.head: reach for reach in every}
    runners = growing(every)

    def keep(reach: Reach, out_of: int, why: Callable[[int], list[Reason]]) -> None:
        now = found[reach.area.head]
        found[reach.area.head] = now.limited(Limit(out_of & reach.cells & now.allowed, why))

    for errand in due:
        able = errand.able(runners)
        for reach in runners if errand.extra else ():
            if reach.cells & errand.goal and reach not in able:
                keep(reach, errand.goal, partial(_why_clear, grid, errand, reach))
        if len(able) == 1 and able[0].area.rule:
            keep(able[0], ~errand.on_the_way(able[0]), partial(_why_committed, grid, every, errand, able[0]))
    return list(found.values())


def _why_clear(grid: Grid, errand: Errand, reach: Reach, cells: int) -> list[Reason]:
    areas = reach.areas
    because = (
        f"{areas.label(reach.area)} [has|would have] too few cells to {errand.task(grid, areas)}, "
        f"so it [must|would have to] keep out of {named(grid, bits(cells))}"
    )
    return errand.beyond(grid, areas, [reach], because)


def _why_committed(grid: Grid, every: list[Reach], errand: Errand, reach: Reach, cells: int) -> list[Reason]:
    reach = reach.eased(lambda wider: not errand.on_the_way(wider) & cells)
    then = f", which [leaves|would leave] it too few cells to get to {named(grid, bits(cells), 'or')}"
    return reach.hemmed_in(reach.spread(1)) + errand.left_to(grid, reach, every, then)
