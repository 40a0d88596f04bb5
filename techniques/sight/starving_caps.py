from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.sight.clue import Sight, each_sight
from deduce.rules.sight.objections import around, ruled_out, starves

EXAMPLE = Example(
    "kurodoko", grid=". . . . . / . . . . . / . . . 6 . / . 3 . . . / . . . . .", marks="open: r3c3", finds="open: r5c3"
)

FIND = partial(ruled_out, objectors=[starves], sizes=[1])


@technique(tier=4, needs=(Sight, Apart), on=each_sight, example=EXAMPLE)
def starving_caps(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A clue cannot be completed in a way that leaves another clue too little.

    Completing a clue shades a cell at the end of each line of sight. Look for a large clue whose lines those cells
    would cut. It may be able to lose either of two lines, but not both.
    """
    yield from around(grid, clue, FIND)
