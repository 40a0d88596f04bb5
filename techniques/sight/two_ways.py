from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.sight.clue import Sight, each_sight
from deduce.rules.sight.objections import around, overfeeds, ruled_out, seals, starves

EXAMPLE = Example("kurodoko", grid=". 4 . . . / . . 4 . . / . . . . . / . . . . . / . . . . .", finds="open: r1c4")

FIND = partial(ruled_out, objectors=[seals, overfeeds, starves], sizes=[2])


@technique(tier=4, needs=(Sight, Apart), on=each_sight, example=EXAMPLE, title="Neither way")
def two_ways(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """When a mark leaves a clue just two ways to be completed, and both fail, the mark is wrong.

    Pick a clue that is nearly complete, and see which two ways would be left. Try each against its surroundings:
    it may show a nearby clue too much, leave one too little, or close a wall.
    """
    yield from around(grid, clue, FIND)
