"""The shapes in which an area can be finished, where they are few enough to picture."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deduce.core.deduction import Reason, in_turn
from deduce.core.grid import Grid, view
from deduce.core.lattice import Lattice, first_of
from deduce.core.layer import bits
from deduce.core.lookahead import Stroke
from deduce.rules.areas.area import Areas
from deduce.rules.areas.reach import Reach, beyond_all, clue_reaches, every_cell, reaches
from deduce.rules.shading.blocks import block_label
from deduce.rules.shading.colours import painted

from .ripples import sea_round, would_be

MOST_SHAPES = 40
MOST_TRIES = 500


class Errand(NamedTuple):
    """Cells of which some area must take one: a block that would be a pool, or a stray area."""

    cells: int
    is_stray: bool

    def is_within(self, reach: Reach) -> bool:
        if not reach.cells & self.cells:
            return False
        return not self.is_stray or reach.gets_to(reach.areas.lattice.border(self.cells), self.cells.bit_count())

    def left_to(self, grid: Grid, reach: Reach) -> Reason:
        areas, only = reach.areas, f"only {reach.areas.label(reach.area)} [can|could]"
        if not self.is_stray:
            pool = block_label(grid, sea_round(grid, areas).pools[self.cells])
            return beyond_all(grid, areas, f"{only} keep {pool} from being a pool", self.cells, but=reach)
        because = f"{only} take in {grid.names[first_of(self.cells).bit_length() - 1]}"
        reason = beyond_all(grid, areas, because, grid.lattice.border(self.cells), self.cells.bit_count(), but=reach)
        return reason._replace(premises=[*reason.premises, *painted(self.cells, areas.colour)])


class Choice(NamedTuple):
    reach: Reach
    shapes: tuple[int, ...]
    errand: Errand | None
    """What it alone can do, if that cuts its shapes down."""
    alone: int
    """The cells that no other area can get to."""

    def reason(self, grid: Grid, because: str) -> Reason:
        """An argument from its having just these shapes."""
        areas, area, _, cells = reach = self.reach
        strays = grid.lattice.spread(cells, areas.sure) & areas.sure
        reason = areas.reason(grid, because, area, reach.hemmed_in(reach.spread(1)) + painted(strays, areas.colour))
        return in_turn(self.errand.left_to(grid, reach), reason) if self.errand else reason

    def name(self, grid: Grid, shape: int) -> str:
        """A shape by the cells that it adds: "r1c1 + r1c2"."""
        return " + ".join(grid.names[cell] for cell in bits(shape & ~self.reach.areas.sure))

    def subject(self) -> str:
        return "it" if self.errand else self.reach.areas.label(self.reach.area)


@view(every_cell)
def choices(grid: Grid, areas: Areas) -> list[Choice]:
    """For each unfinished area with few shapes; and again, with fewer, for each errand that falls to it."""
    growing = [reach for reach in reaches(grid, areas) if reach.area.missing]
    once = twice = 0
    for reach in growing:
        twice |= once & reach.cells
        once |= reach.cells
    found, errands = [], list(_errands(grid, areas))
    for reach in growing:
        if rule := reach.area.rule:
            sure = grid.lattice.spread(reach.cells, areas.sure) & areas.sure
            if (shapes := _shapes(grid.lattice, reach.area.cells, reach.cells, sure, rule.size)) is not None:
                alone = reach.cells & ~twice if reach.area.seeds and not areas.every else 0
                ways: dict[tuple[int, ...], Errand | None] = {shapes: None}
                for errand in (errand for errand, able in errands if able is reach):
                    ways.setdefault(tuple(shape for shape in shapes if shape & errand.cells), errand)
                found += [Choice(reach, fewer, errand, alone) for fewer, errand in ways.items()]
    return found


def drawn(grid: Grid, reach: Reach, shape: int) -> Iterator[Stroke]:
    """A shape, and then its wall."""
    colour = reach.areas.colour
    yield Stroke(painted(shape, colour))
    if wall := painted(grid.lattice.border(shape), ~colour):
        yield Stroke(wall, lambda marks: Reason(would_be(grid, marks), reach.area.clues, painted(shape, colour)))


def _errands(grid: Grid, areas: Areas) -> Iterator[tuple[Errand, Reach]]:
    """Those that just one clue's area can run."""
    if areas.one_each:
        growing, sure = [reach for reach in clue_reaches(grid, areas) if reach.area.missing], areas.sure
        errands = [Errand(stray.cells, True) for stray in areas.meeting(sure) if not stray.seeds]
        errands += [Errand(pool, False) for pool in sea_round(grid, areas).pools if not pool & sure]
        for errand in errands:
            if len(able := [reach for reach in growing if errand.is_within(reach)]) == 1:
                yield errand, able[0]


@lru_cache(maxsize=2048)
def _shapes(lattice: Lattice, start: int, within: int, sure: int, size: int) -> tuple[int, ...] | None:
    """None if there are too many. A shape takes in whatever sure cells it touches."""
    shapes: list[int] = []
    begun = [(start, within)]
    for _ in range(MOST_TRIES):
        if len(shapes) > MOST_SHAPES:
            break
        if not begun:
            return tuple(sorted(shapes))
        shape, allowed = begun.pop()
        if shape.bit_count() == size:
            shapes.append(shape)
        elif cell := first_of(lattice.border(shape) & allowed):
            begun.append((shape, allowed ^ cell))
            if (grown := lattice.spread(shape | cell, sure)).bit_count() <= size:
                begun.append((grown, allowed))
    return None
