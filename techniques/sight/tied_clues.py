from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.sight.clue import Sight, each_sight
from deduce.rules.sight.objections import around, cramps, ruled_out

EXAMPLE = Example(
    "kurodoko", grid="3 . . . . / . . . . 4 / . . . . . / . . . . . / . . . . .", marks="open: r2c2", finds="open: r3c5"
)

FIND = partial(ruled_out, objectors=[cramps], sizes=[1])


@technique(tier=4, needs=(Sight, Apart), on=each_sight, example=EXAMPLE)
def tied_clues(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A clue cannot be completed in a way that leaves a neighbouring clue no way of its own.

    Completing one clue may neither show its neighbour too much nor leave it too little, and still fail. The lengths
    that the neighbour has left may not add up to its number, or it may be completed too, by shaded cells that join
    those of the first in a wall.
    """
    yield from around(grid, clue, FIND)
