from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.apart import Apart
from deduce.rules.objections import around, cramps, overfeeds, ruled_out, seals, starves
from deduce.rules.sight import Sight, each_sight
from deduce.rules.ways import MOST_CASES

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . . . / . . . . . . / . . 2 . . . / . . . 3 . . / . . . . . . / . . . . . .",
    finds="shaded: r3c4",
)

FIND = partial(ruled_out, objectors=[seals, overfeeds, starves, cramps], most=MOST_CASES)


@technique(tier=4, needs=(Sight, Apart), on=each_sight, example=EXAMPLE)
def way_by_way(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """When a mark leaves a clue only one or two ways to be completed, and each fails, the mark is wrong.

    Pick a clue that is nearly complete, and list the ways that would be left. Try each against its surroundings:
    it may show a nearby clue too much, leave one too little, or close a wall.
    """
    yield from around(grid, clue, FIND)
