"""How far each area can still grow."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deduce.core.deduction import Reason
from deduce.core.grid import Grid, view
from deduce.core.layer import Mark, bits
from deduce.rules.areas.area import Area, Areas
from deduce.rules.areas.sizes import AreaSize
from deduce.rules.shading.colours import outlined, painted


class Reach(NamedTuple):
    """An area, and where it can go. `extra`, below, is how many cells it would have to take beyond a goal."""

    areas: Areas
    area: Area
    allowed: int
    """The cells that may have its colour, and that do not touch another clue's area."""
    cells: int
    """Those of them that it has enough cells left to get to."""

    def spread(self, extra: int = 0, without: int = 0) -> int:
        return self.areas.lattice.spread(self.area.cells, self.allowed & ~without, max(self.area.missing - extra, 0))

    def room(self, without: int = 0) -> int:
        """The nearest cells that make up its size, or all that there are."""
        cells, allowed, border = self.area.cells, self.allowed & ~without, self.areas.lattice.border
        size = cells.bit_count() + self.area.missing
        while cells.bit_count() < size and (more := border(cells) & allowed):
            cells |= more
        return cells

    def gets_to(self, goal: int, extra: int = 0) -> bool:
        return bool(self.cells & goal) and (not extra or bool(self.spread(extra) & goal))

    def on_every_route(self, goal: int, extra: int = 0) -> Iterator[int]:
        """The undecided cells without which it cannot get to a goal."""
        route = self.areas.lattice.route(self.area.cells, goal, self.allowed)
        return (cell for cell in bits(route & ~self.areas.sure) if not self.spread(extra, 1 << cell) & goal)

    def hemmed_in(self, inside: int) -> list[Mark]:
        """Why it cannot step out of these cells, except to those allowed."""
        return self.barring(self.areas.lattice.border(inside) & ~self.allowed)

    def barring(self, barred: int) -> list[Mark]:
        """Why these cells are not allowed."""
        areas = self.areas
        near = areas.meeting(areas.lattice.border(barred & areas.free) & ~self.area.cells)
        rivals = sum(rival.cells for rival in near if rival.seeds)
        return areas.walls(barred) + painted(rivals, areas.colour)

    def falls_short(self, goal: int, extra: int = 0, without: int = 0) -> list[Mark]:
        """Why it cannot get to a goal. A clue that is too far off even on an empty grid needs no marks."""
        area, rule = self.area, self.area.rule
        if isinstance(rule, AreaSize) and not rule.within(rule.size - 1 - extra) & goal:
            return []
        fence = self.hemmed_in(self.spread(extra + 1, without)) if area.missing > extra else []
        return painted(area.cells, self.areas.colour) + fence


def every_cell(areas: Areas) -> Iterable[Mark]:
    return areas.watch


@view(every_cell)
def reaches(grid: Grid, areas: Areas) -> list[Reach]:
    """For each area that has a size or a clue."""
    known = [area for area in areas.meeting(areas.sure) if area.rule or area.seeds]
    once = twice = 0
    for area in known:
        if area.seeds:
            twice |= once & area.border
            once |= area.border
    found = []
    for area in known:
        allowed = areas.free & ~(twice | once & ~area.border) if area.seeds else areas.free
        found.append(Reach(areas, area, allowed, areas.lattice.spread(area.cells, allowed, area.missing)))
    return found


def clue_reaches(grid: Grid, areas: Areas) -> list[Reach]:
    """For each clue, where every area has one."""
    return [reach for reach in reaches(grid, areas) if reach.area.seeds]


def beyond_all(
    grid: Grid, areas: Areas, because: str, goal: int, extra: int = 0, without: int = 0, but: Reach | None = None
) -> Reason:
    """That no clue's area can get to a goal `but` one, or none without going through the cells in `without`."""
    every = [reach for reach in clue_reaches(grid, areas) if reach != but]
    premises = [mark for reach in every for mark in reach.falls_short(goal, extra, without)]
    return Reason(because, [clue for reach in every for clue in reach.area.clues], premises, outlined(grid, goal))
