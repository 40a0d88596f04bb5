"""The few ways in which the loop can still pass through a small region."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from deduce.core.deduction import Deduction, Premise, Reason, Why
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.wording import listed
from deduce.rules.loop.paths import CROSS, LINE
from deduce.rules.loop.single import OFF, ON, UNKNOWN, crosses
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import cells_marked, segments_marked, unvisited, visited
from deduce.rules.regions.visit_count import VisitCount

MOST_ROUTES = 4
"""A person lists no more than this, and the sentence names them all."""
MOST_CELLS = 12
"""Routes are listed only in regions with no more cells than this still available."""


class Route(NamedTuple):
    """One visit, from the cell at one door to the cell at the other."""

    cells: list[int]
    segments: list[int]


class Listing(NamedTuple):
    part: Part
    routes: list[Route]
    number: VisitCount | None = None

    def spelled(self, grid: Grid) -> str:
        """ "r1c1-r1c2 or r1c2-r2c2"."""
        return listed(("-".join(grid.lattice.names[cell] for cell in route.cells) for route in self.routes), "or")

    def reason(self, grid: Grid, more: str = "") -> Reason:
        """The list of routes, and anything `more` that is to be said about them."""
        outcome = f"[can|could] only be {self.spelled(grid)}{more}" if self.routes else "[does|would] not fit the marks"
        premises, witness = self.premises(grid), self.part.witness(grid)
        if not self.number:
            return Reason(f"the route from door to door through {self.part.label} {outcome}", (), premises, witness)
        premises += self.number.at_most(self.number.bounds(grid)[1])
        return self.number.needs(grid, f", and such a route from door to door {outcome}", premises, witness)

    def premises(self, grid: Grid) -> list[Premise]:
        """The region's marks, less those that others among them imply."""
        part, loop = self.part, self.part.loop
        segments = [*part.inner, *part.doors]
        lines, off = segments_marked(grid, segments, LINE), cells_marked(grid, part, OFF)
        ends = [cell for line in lines for cell in loop.ends[line]]
        settled = {*off, *(cell for cell in ends if ends.count(cell) > 1)}
        shut = [segment for segment in segments_marked(grid, segments, CROSS) if settled.isdisjoint(loop.ends[segment])]
        on = [cell for cell in cells_marked(grid, part, ON) if cell not in ends]
        return [*lines, *shut, *visited(part, on), *unvisited(part, off), *part.whole()]


def listing(grid: Grid, part: Part, number: VisitCount | None = None) -> Listing | None:
    """The routes that fit the marks and the number, if one is given, unless there are too many to list."""
    if not part.closed or len(part.cells) - len(cells_marked(grid, part, OFF)) > MOST_CELLS:
        return None
    if not segments_marked(grid, part.inner, UNKNOWN):
        return None
    least, most = number.bounds(grid) if number else (1, MOST_CELLS)
    routes = list(islice(_routes(grid, part, least, most), MOST_ROUTES + 1))
    return Listing(part, routes, number) if len(routes) <= MOST_ROUTES else None


def _routes(grid: Grid, part: Part, least: int, most: int) -> Iterator[Route]:
    masks = grid.masks
    exits = [cell for door, cell in part.doors.items() if masks[door] != CROSS]
    entered = [cell for door, cell in part.doors.items() if masks[door] == LINE]
    on, lines = set(cells_marked(grid, part, ON)), set(segments_marked(grid, part.inner, LINE))

    def extend(cells: list[int], segments: list[int]) -> Iterator[Route]:
        first, last = cells[0], cells[-1]
        fits = last == entered[1] if len(entered) > 1 else exits.count(last) > (first == last)
        if (
            fits
            and len(cells) >= least
            and (entered or first <= last)
            and on.issubset(cells)
            and lines.issubset(segments)
        ):
            yield Route(cells, segments)
        if len(cells) < most:
            onward = [(segment, cell) for segment, cell in part.ways[last] if cell not in cells]
            for segment, cell in [way for way in onward if way[0] in lines] or onward:
                if masks[segment] != CROSS and masks[part.visits[cell]] != OFF:
                    yield from extend([*cells, cell], [*segments, segment])

    for start in entered[:1] or dict.fromkeys(exits):
        yield from extend([start], [])


def agreed(found: Listing, why: Why) -> Iterator[Deduction]:
    """What all the routes share, or a contradiction if there is no route."""
    if not found.routes:
        yield Deduction([], why)
    elif marks := _shared(found.part, found.routes):
        yield Deduction(marks, why)


def _shared(part: Part, routes: list[Route]) -> list[Mark]:
    cells, segments = [set(route.cells) for route in routes], [set(route.segments) for route in routes]
    ends = {cell for route in routes for cell in (route.cells[0], route.cells[-1])}
    return [
        *part.loop.lines(sorted(set.intersection(*segments))),
        *visited(part, sorted(set.intersection(*cells))),
        *unvisited(part, sorted(set(part.cells).difference(*cells))),
        *crosses(sorted(set(part.inner).difference(*segments))),
        *crosses(door for door, cell in part.doors.items() if cell not in ends),
    ]
