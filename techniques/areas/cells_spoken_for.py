from collections.abc import Iterator
from functools import partial, reduce
from operator import or_

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Areas, each_colour
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.areas.reach import Reach, beyond_all, clue_reaches, rivals_of
from deduce.rules.shading.cells import named, noun
from deduce.rules.shading.colours import painted

from .area_bottleneck import bottlenecks
from .errands import committed, errands, routes
from .findings import Finding, under_limits
from .finishing import Choice, choices
from .unreachable_cell import out_of_reach

EXAMPLE = Example("nurikabe", grid=". . . . . / . . . . . / . 6 . . 2 / . . . . . / . . . . .", finds="shaded: r1c5")


@technique(tier=4, needs=OneClueEach, on=each_colour, example=EXAMPLE, cost=5)
def cells_spoken_for(grid: Grid, colour: int) -> Iterator[Deduction]:
    """An area that must spend its cells in one place cannot reach as far in another.

    When only one area can get to a 2x2 block or to a stray cell, the way there uses up some of its cells. So does
    any stray cell that it would touch in passing. Count again with what is left: a cell that it now falls short
    of, and that no other area gets to, has the other colour.
    """
    areas = grid.tracker(Areas, colour)
    yield from under_limits(consequences(grid, areas, committed(grid, areas, clue_reaches(grid, areas))))
    for choice in choices(grid, areas):
        if choice.shapes and (lost := choice.alone & ~reduce(or_, choice.shapes, choice.reach.areas.sure)):
            yield Deduction(painted(lost, ~colour), partial(why, grid, choice, lost))


def consequences(grid: Grid, areas: Areas, every: list[Reach]) -> Iterator[Finding]:
    """What the plain arguments from reach make of these areas."""
    if limited := [reach for reach in every if reach.limits]:
        clues = [reach for reach in every if reach.area.seeds]
        yield from out_of_reach(grid, areas, clues)
        yield from bottlenecks(grid, limited)
        yield from routes(grid, areas, clues, errands(grid, areas))


def why(grid: Grid, choice: Choice, lost: int) -> Reason:
    areas, cells = choice.reach.areas, named(grid, bits(lost), "or")
    strays = noun(grid.board, areas.colour, plural=True)
    how = "as well" if choice.errand else f"without joining {strays} that make it too big"
    rivals = rivals_of(choice.reach, clue_reaches(grid, areas))
    others = beyond_all(grid, rivals, f"no other {areas.called} [can|could] get there", lost)
    return in_turn(choice.reason(grid, f"{choice.subject()} [cannot|could not] take {cells} {how}"), *others)
