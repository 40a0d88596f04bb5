from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.areas.area import Areas, Sized, each_colour
from deduce.rules.areas.reach import Reach, reaches

EXAMPLE = Example(
    "nurikabe",
    grid=". 6 . . . / . . . . . / 2 . . . . / . . 6 . . / . . . . .",
    marks="shaded: r2c1 r2c2 r4c2",
    finds="open: r1c3",
)


@technique(tier=3, needs=Sized, on=each_colour, example=EXAMPLE)
def area_bottleneck(grid: Grid, colour: int) -> Iterator[Deduction]:
    """An area takes a cell without which it could not reach its size.

    An area may have several ways to grow, of which all but one soon end. Cover the cell that leads on, and count
    the room that is left. If it is too little, every way to finish the area uses that cell.
    """
    areas = grid.tracker(Areas, colour)
    for reach in reaches(grid, areas):
        if (rule := reach.area.rule) and reach.area.missing:
            # A cell that one way of finishing does without is not needed.
            for cell in bits(reach.room() & ~areas.sure):
                if (left := reach.room(1 << cell)).bit_count() < rule.size:
                    yield Deduction([(cell, colour)], partial(why, grid, reach, cell, left))


def why(grid: Grid, reach: Reach, cell: int, left: int) -> Reason:
    areas, area = reach.areas, reach.area
    because = (
        f"without {grid.names[cell]}, {areas.label(area)} would have room for only {counted(left.bit_count(), 'cell')}"
    )
    return areas.reason(grid, because, area, reach.hemmed_in(left), left & ~area.cells)
