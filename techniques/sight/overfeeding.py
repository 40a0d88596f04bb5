from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.sight.clue import Sight, each_sight
from deduce.rules.sight.objections import around, overfeeds, ruled_out

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . . . / . . . . . . / . . 2 . . . / . . . 2 . . / . . . . . . / . . . . . .",
    finds="shaded: r3c4",
)

FIND = partial(ruled_out, objectors=[overfeeds], sizes=[1])


@technique(tier=4, needs=(Sight, Apart), on=each_sight, example=EXAMPLE)
def overfeeding(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A clue cannot be completed in a way that shows another clue too much.

    Completing a clue opens the cells that it sees, and the neighbours of the shaded cells that end its lines. Look
    for a small clue that has those cells in line. Two 2s that touch at a corner cannot look at a cell next to both.
    """
    yield from around(grid, clue, FIND)
