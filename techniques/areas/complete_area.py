from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Area, Areas, Sized, each_area
from deduce.rules.shading.colours import painted

EXAMPLE = Example(
    "nurikabe",
    grid=". . 4 . . / . . . . . / . . 1 . 2 / . . . . . / . 4 . . 1",
    marks="open: r2c5",
    finds="shaded: r1c5 r2c4",
)


@technique(tier=1, needs=Sized, on=each_area, example=EXAMPLE)
def complete_area(grid: Grid, site: tuple[int, int]) -> Iterator[Deduction]:
    """An area that has all its cells is walled in.

    Count the cells of an area each time that it grows. Once it has its size, every cell that shares a side with it
    takes the other colour. A 1 is complete from the start.
    """
    colour, cell = site
    areas = grid.tracker(Areas, colour)
    if (area := areas.headed_by(cell)) and not area.missing and (around := area.border & areas.free):
        yield Deduction(painted(around, ~colour), partial(why, grid, areas, area))


def why(grid: Grid, areas: Areas, area: Area) -> Reason:
    label = areas.label(area)
    count = area.cells.bit_count()
    whole = f"{label} [has|would have] its {count} cells" if count > 1 else f"{label} [is|would be] just one cell"
    return areas.reason(grid, Argument(whole, gist=f"{label} [is|would be] complete"), area)
