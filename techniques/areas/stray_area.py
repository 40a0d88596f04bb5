from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Area, Areas, each_colour
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.areas.reach import beyond_all, clue_reaches
from deduce.rules.shading.colours import outlined, painted

EXAMPLE = Example(
    "nurikabe",
    grid=". . . 4 . / 3 . . . . / . . . . . / . 2 . . . / . . . . .",
    marks="shaded: r4c3 r4c5 r5c1 r5c3 r5c4 r5c5; open: r3c4 r4c4",
    finds="open: r2c4",
)


@technique(tier=3, needs=OneClueEach, on=each_colour, example=EXAMPLE)
def stray_area(grid: Grid, colour: int) -> Iterator[Deduction]:
    """An area without a clue joins the only clue that can take it in.

    Count the steps from each clue's area to the stray one, and add the stray's own cells. If only one clue has
    that many to spare, mark the cells that all its short enough routes share.
    """
    areas = grid.tracker(Areas, colour)
    for stray in areas.meeting(areas.sure) if areas.one_each else ():
        if not stray.seeds:
            goal, extra = stray.border, stray.cells.bit_count()
            able = [reach for reach in clue_reaches(grid, areas) if reach.gets_to(goal, extra)]
            if not able:
                because = f"no clue [has|would have] enough cells left to take in {areas.label(stray)}"
                yield Deduction([], partial(why, grid, areas, because, stray, 0))
            elif not able[1:]:
                for cell in able[0].on_every_route(goal, extra):
                    because = (
                        f"only {areas.label(able[0].area)} [can|could] take in {grid.names[stray.head]}, "
                        f"and only by way of {grid.names[cell]}"
                    )
                    yield Deduction([(cell, colour)], partial(why, grid, areas, because, stray, 1 << cell))


def why(grid: Grid, areas: Areas, because: str, stray: Area, way: int) -> Reason:
    reason = beyond_all(grid, areas, because, stray.border, stray.cells.bit_count(), way)
    premises = [*reason.premises, *painted(stray.cells, areas.colour)]
    return reason._replace(premises=premises, witness=outlined(grid, stray.cells))
