from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.cells import OPEN, whole_grid
from deduce.rules.shading.connected import never_cross
from deduce.rules.sight.sight import Sight

from .answering import badly_answered

EXAMPLE = Example("cave", grid=". . . 2 . / . . 4 . . / . . . . . / . . . . . / . . . . .", finds="shaded: r1c5")


@technique(tier=4, needs=(Sight, never_cross), on=whole_grid, example=EXAMPLE, lookahead=True, cost=40)
def walling_in(grid: Grid, _: None) -> Iterator[Deduction]:
    """A cell is shaded if opening it makes the clues that see it end their lines in the wrong places.

    Look beside small clues, and clues that are nearly complete. Opening a cell completes them, or would carry them
    too far, so picture the shaded cells that must end their lines. Those may make a checkerboard, cut some open
    cells off, or leave another clue too little.
    """
    return badly_answered(grid, OPEN)
