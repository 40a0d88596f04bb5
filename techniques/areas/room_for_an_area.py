from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.core.wording import counted, indefinite
from deduce.rules.areas.area import Areas, Sized, each_colour
from deduce.rules.areas.reach import Reach, reaches
from deduce.rules.shading.colours import outlined, painted

from .findings import joined

EXAMPLE = Example(
    "nurikabe",
    grid="4 . . . . / . . . 1 . / . 2 . . . / . . . 1 . / . . . . .",
    marks="shaded: r1c4 r2c3 r2c5 r3c4 r4c3 r4c5 r5c4",
    finds="open: r1c2 r1c3 r2c1",
)


@technique(tier=2, needs=Sized, on=each_colour, example=EXAMPLE)
def room_for_an_area(grid: Grid, colour: int) -> Iterator[Deduction]:
    """An area with just enough room fills it, and a space that is too small holds no area.

    Count the cells that an area can get to, keeping clear of the areas of other clues. If they only just make its
    size, it takes them all. Where every area has the same size, a smaller space takes the other colour.
    """
    areas = grid.tracker(Areas, colour)
    for reach in reaches(grid, areas):
        if (rule := reach.area.rule) and reach.area.missing and (room := reach.cells.bit_count()) <= rule.size:
            if room < rule.size:
                yield Deduction([], partial(why, grid, reach))
            elif not grid.lattice.border(reach.cells) & reach.allowed:
                yield Deduction(painted(reach.cells & ~areas.sure, colour), partial(why, grid, reach))
    if areas.every:
        for space in grid.lattice.parts(areas.free):
            if space.bit_count() < areas.every.size:
                yield Deduction(painted(space, ~colour), partial(why_empty, grid, areas, space))


def why(grid: Grid, reach: Reach) -> Reason:
    return joined(reach.cramped(grid, "{} [has|would have] room for only {}"))


def why_empty(grid: Grid, areas: Areas, space: int) -> Reason:
    no_room = f"[is|would be] no room for {indefinite(areas.called)}"
    because = Argument(f"there {no_room} in a space of {counted(space.bit_count(), 'cell')}", gist=f"there {no_room}")
    return Reason(because, (), areas.walls(grid.lattice.border(space)), outlined(grid, space))
