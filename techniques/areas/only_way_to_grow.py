from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import is_single
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Area, AreaRule, Areas, each_area
from deduce.rules.shading.colours import painted

EXAMPLE = Example(
    "nurikabe",
    grid="2 . . . . / . . . 6 . / 2 . . . . / . . . . . / . . . . .",
    marks="shaded: r2c1",
    finds="open: r1c2",
)


@technique(tier=1, needs=AreaRule, on=each_area, example=EXAMPLE)
def only_way_to_grow(grid: Grid, site: tuple[int, int]) -> Iterator[Deduction]:
    """An unfinished area with one undecided neighbour takes it.

    An area is unfinished while it is short of its size, or while it lacks the clue that every area must hold. Look
    again after each cell that it takes: along a corridor it runs on and on.
    """
    colour, cell = site
    areas = grid.tracker(Areas, colour)
    if (area := areas.headed_by(cell)) and (ways := area.border & areas.free) and is_single(ways):
        if area.rule and area.missing:
            yield Deduction(painted(ways, colour), partial(why, grid, areas, area, "more cells"))
        elif areas.one_each and not area.seeds:
            yield Deduction(painted(ways, colour), partial(why, grid, areas, area, "a clue"))


def why(grid: Grid, areas: Areas, area: Area, lacking: str) -> Reason:
    label, one_way = areas.label(area), "[has|would have] only one way to grow"
    because = Argument(f"{label} [needs|would need] {lacking} and {one_way}", gist=f"{label} {one_way}")
    return areas.reason(grid, because, area, areas.walls(area.border))
