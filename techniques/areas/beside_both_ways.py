from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Areas, Sized, each_colour
from deduce.rules.areas.reach import Reach, reaches
from deduce.rules.shading.colours import painted

EXAMPLE = Example(
    "nurikabe",
    grid=". . . . . / . 6 . . . / . . . . . / . . . . . / . 2 . . 2",
    finds="shaded: r4c4",
)


@technique(tier=3, needs=Sized, on=each_colour, example=EXAMPLE)
def beside_both_ways(grid: Grid, colour: int) -> Iterator[Deduction]:
    """When an area must take one of two diagonal cells, it will touch the cell beside both.

    That cell then either joins the area or has the other colour. It cannot join if the area needs only one more
    cell, or if it touches the area of another clue. A 2 in a corner is the usual case.
    """
    areas, lattice = grid.tracker(Areas, colour), grid.lattice
    for reach in reaches(grid, areas):
        area = reach.area
        if area.rule and area.missing and (ways := area.border & areas.free).bit_count() == 2:
            first, second = (lattice.border(1 << way) for way in bits(ways))
            if corner := first & second & areas.free & ~(area.cells if area.missing == 1 else reach.allowed):
                yield Deduction(painted(corner, ~colour), partial(why, grid, reach, ways, corner))


def why(grid: Grid, reach: Reach, ways: int, corner: int) -> Reason:
    areas, area = reach.areas, reach.area
    premises, cell = areas.walls(area.border), grid.named(bits(corner))
    if area.missing == 1:
        harm = "would be one cell too many"
    else:
        harm = "would join it to another clue"
        premises += reach.barring(corner)
    because = f"{areas.label(area)} [must|would have to] take {grid.named(bits(ways), 'or')}. Either way {cell} {harm}"
    return areas.reason(grid, because, area, premises, ways)
