"""How far each area can still grow."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from deduce.core.deduction import Reason
from deduce.core.grid import Grid, view
from deduce.core.layer import Mark, bits
from deduce.core.wording import counted
from deduce.rules.areas.area import Area, Areas
from deduce.rules.areas.sizes import AreaSize
from deduce.rules.shading.colours import outlined, painted


class Limit(NamedTuple):
    """Cells that an area stays out of for a reason that takes words to tell."""

    cells: int
    why: Callable[[int], list[Reason]]
    """Given those of the cells that an argument rests on."""


class Reach(NamedTuple):
    """An area, and where it can go. `extra`, below, is how many cells it would have to take beyond a goal."""

    areas: Areas
    area: Area
    allowed: int
    """The cells that may have its colour, and that do not touch another clue's area."""
    cells: int
    """Those of them that it has enough cells left to get to."""
    limits: tuple[Limit, ...] = ()
    """What else has been taken out of `allowed`."""

    def limited(self, limit: Limit) -> "Reach":
        return self._within(self.allowed & ~limit.cells, (*self.limits, limit)) if limit.cells else self

    def _within(self, allowed: int, limits: tuple[Limit, ...]) -> "Reach":
        cells = self.areas.lattice.spread(self.area.cells, allowed, self.area.missing)
        return Reach(self.areas, self.area, allowed, cells, limits)

    def eased(self, suffices: Callable[["Reach"], bool], goal: int = 0) -> "Reach":
        """With no more limits than an argument needs. It rests on a goal's own cells if it can."""
        reach = self
        for limit in reversed(self.limits):
            for cells in (limit.cells, *(1 << cell for part in (~goal, goal) for cell in bits(limit.cells & part))):
                if cells & ~reach.allowed and suffices(wider := reach._within(reach.allowed | cells, self.limits)):
                    reach = wider
        return reach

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

    def hemmed_in(self, inside: int) -> list[Reason]:
        """Why it cannot step out of these cells, except to those allowed. Only a limit has words."""
        barred, told = self.areas.lattice.border(inside) & ~self.allowed, []
        for limit in self.limits:
            told += limit.why(barred & limit.cells) if barred & limit.cells else []
            barred &= ~limit.cells
        return [*told, Reason("", self.area.clues, painted(self.area.cells, self.areas.colour) + self.barring(barred))]

    def barring(self, barred: int) -> list[Mark]:
        """The walls and the other clues' areas that keep it out of these cells."""
        areas = self.areas
        near = areas.meeting(areas.lattice.border(barred & areas.free) & ~self.area.cells)
        rivals = sum(rival.cells for rival in near if rival.seeds)
        return areas.walls(barred) + painted(rivals, areas.colour)

    def falls_short(self, goal: int, extra: int = 0, without: int = 0) -> list[Reason]:
        """Why it cannot get to a goal. A clue that is too far off even on an empty grid needs no marks."""
        area, rule = self.area, self.area.rule
        if isinstance(rule, AreaSize) and not rule.within(rule.size - 1 - extra) & goal:
            return [Reason("", area.clues)]
        reach = self.eased(lambda wider: not wider.spread(extra, without) & goal, goal)
        return reach.hemmed_in(reach.spread(extra + 1, without) if area.missing > extra else 0)

    def cramped(self, grid: Grid, sentence: str, without: int = 0) -> list[Reason]:
        """That it has no more than its `room`. The sentence gets the area and that many cells."""
        areas, area, room = self.areas, self.area, self.room(without)
        because = sentence.format(areas.label(area), counted(room.bit_count(), "cell"))
        return [*self.hemmed_in(room), areas.reason(grid, because, area, other=room & ~area.cells)]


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
    grid: Grid, every: Iterable[Reach], because: str, goal: int, extra: int = 0, without: int = 0
) -> list[Reason]:
    """That none of these areas can get to a goal, or none without going through the cells in `without`."""
    short = [reason for reach in every for reason in reach.falls_short(goal, extra, without)]
    return [*short, Reason(because, witness=outlined(grid, goal))]


def rivals_of(reach: Reach, every: Iterable[Reach]) -> list[Reach]:
    return [other for other in every if other.area != reach.area]
