"""The shapes in which an area can be finished, where they are few enough to picture."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from deduce.core.deduction import Reason, in_turn
from deduce.core.grid import Grid, view
from deduce.core.lattice import Lattice, first_of
from deduce.core.layer import bits
from deduce.core.lookahead import Stroke
from deduce.rules.areas.area import Areas
from deduce.rules.areas.reach import Reach, clue_reaches, every_cell, reaches
from deduce.rules.shading.colours import painted

from .coast import offshore
from .errands import Errand, errands, growing
from .ripples import would_be

MOST_SHAPES = 150
MOST_TRIES = 2000


class Choice(NamedTuple):
    reach: Reach
    shapes: tuple[int, ...]
    errand: Errand | None
    """What it alone can do, if that cuts its shapes down."""
    alone: int
    """The cells that no other area can get to."""

    def reason(self, grid: Grid, because: str) -> Reason:
        """An argument from its having just these shapes."""
        areas, area, _, cells, _ = reach = self.reach
        strays = grid.lattice.spread(cells, areas.sure) & areas.sure
        left_to = self.errand.left_to(grid, reach, clue_reaches(grid, areas)) if self.errand else []
        own = areas.reason(grid, because, area, painted(strays, areas.colour))
        return in_turn(*left_to, *reach.hemmed_in(reach.spread(1)), own)

    def name(self, grid: Grid, shape: int) -> str:
        """A shape by the cells that it adds: "r1c1 + r1c2"."""
        return " + ".join(grid.names[cell] for cell in bits(shape & ~self.reach.areas.sure))

    def subject(self) -> str:
        return "it" if self.errand else self.reach.areas.label(self.reach.area)


@view(every_cell)
def choices(grid: Grid, areas: Areas) -> list[Choice]:
    """For each unfinished area with few shapes; and again, with fewer, off the walls and for each of its errands."""
    unfinished, runners = growing(reaches(grid, areas)), growing(clue_reaches(grid, areas))
    once = twice = 0
    for reach in unfinished:
        twice |= once & reach.cells
        once |= reach.cells
    found, due = [], [(errand, errand.able(runners)) for errand in errands(grid, areas)]
    walled = [reach for reach in map(partial(offshore, grid), unfinished) if reach.limits]
    for reach in unfinished + walled:
        if rule := reach.area.rule:
            sure = grid.lattice.spread(reach.cells, areas.sure) & areas.sure
            if (shapes := _shapes(grid.lattice, reach.area.cells, reach.cells, sure, rule.size)) is not None:
                alone = reach.cells & ~twice if reach.area.seeds and not areas.every else 0
                ways: dict[tuple[int, ...], Errand | None] = {shapes: None}
                for errand in (errand for errand, able in due if [each.area for each in able] == [reach.area]):
                    ways.setdefault(tuple(shape for shape in shapes if shape & errand.cells), errand)
                found += [Choice(reach, fewer, errand, alone) for fewer, errand in ways.items()]
    return found


def drawn(grid: Grid, reach: Reach, shape: int) -> Iterator[Stroke]:
    """A shape, and then its wall."""
    colour = reach.areas.colour
    yield Stroke(painted(shape, colour))
    if wall := painted(grid.lattice.border(shape), ~colour):
        yield Stroke(wall, lambda marks: Reason(would_be(grid, marks), reach.area.clues, painted(shape, colour)))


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
