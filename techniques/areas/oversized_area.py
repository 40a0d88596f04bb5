from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Area, Areas, Sized, each_area
from deduce.rules.shading.colours import painted

EXAMPLE = Example(
    "nurikabe",
    grid=". . . 4 . / 3 . . . . / . . . . . / . 2 . . . / . . . . .",
    marks="shaded: r4c5 r5c3 r5c4 r5c5; open: r4c4",
    finds="shaded: r4c3",
)


@technique(tier=2, needs=Sized, on=each_area, example=EXAMPLE)
def oversized_area(grid: Grid, site: tuple[int, int]) -> Iterator[Deduction]:
    """A cell that would join areas into one of the wrong size has the other colour.

    Where a cell lies between two areas, add up their cells and one more for itself. If that is more than either may
    have, or if they must have different sizes, they stay apart.
    """
    colour, head = site
    areas = grid.tracker(Areas, colour)
    if area := areas.headed_by(head):
        ways = area.border & areas.free
        for cell in bits(ways & grid.lattice.border(areas.sure & ~area.cells)):
            parts = [part for part in areas.beside(cell) if part.rule]
            if parts:
                least, *_, most = sorted(parts * 2, key=size_of)
                joined = areas.joined(cell)._replace(rule=least.rule)
                if joined.missing < 0:
                    yield Deduction([(cell, ~colour)], partial(why_too_big, grid, areas, cell, joined))
                elif size_of(least) < size_of(most):
                    yield Deduction([(cell, ~colour)], partial(why_unequal, grid, areas, cell, least, most))


def size_of(area: Area) -> int:
    return area.cells.bit_count() + area.missing


def why_too_big(grid: Grid, areas: Areas, cell: int, joined: Area) -> Reason:
    label = areas.label(joined)
    whole = f"taking {grid.names[cell]} would bring {label} to {joined.cells.bit_count()} cells"
    because = Argument(whole, gist=f"{label} would be too big")
    return areas.reason(grid, because, joined._replace(cells=joined.cells & areas.sure))


def why_unequal(grid: Grid, areas: Areas, cell: int, area: Area, other: Area) -> Reason:
    because = f"{grid.names[cell]} would join {areas.label(area)} to {areas.label(other)}, which has another size"
    reason = areas.reason(grid, because, area, painted(other.cells, areas.colour), other.cells)
    return reason._replace(clues=area.clues + other.clues)
