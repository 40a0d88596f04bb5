from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Areas, Sized, each_colour
from deduce.rules.areas.reach import Reach, reaches

from .findings import Finding, plainly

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
    return plainly(bottlenecks(grid, reaches(grid, grid.tracker(Areas, colour))))


def bottlenecks(grid: Grid, every: list[Reach]) -> Iterator[Finding]:
    for reach in every:
        if (rule := reach.area.rule) and reach.area.missing:
            # A cell that one way of finishing does without is not needed.
            for cell in bits(reach.room() & ~reach.areas.sure):
                if reach.room(1 << cell).bit_count() < rule.size:
                    sentence = f"without {grid.names[cell]}, {{}} would have room for only {{}}"
                    yield Finding([(cell, reach.areas.colour)], partial(reach.cramped, grid, sentence, 1 << cell))
