from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.cells import SHADED, whole_grid
from deduce.rules.shading.connected import never_cross
from deduce.rules.sight.sight import Sight

from .answering import badly_answered

EXAMPLE = Example("cave", grid=". . . . . / . . . . . / . . 2 . . / . 6 . . . / . . . . .", finds="open: r4c1")


@technique(tier=4, needs=(Sight, never_cross), on=whole_grid, example=EXAMPLE, lookahead=True, cost=40)
def looking_elsewhere(grid: Grid, _: None) -> Iterator[Deduction]:
    """A cell is open if shading it sends a clue looking where it must not.

    Look along the lines of a clue that has little to spare. Cut one short, and picture the cells that it must then
    see in its other directions. Those may show another clue too much, make a checkerboard, or cut some shaded
    cells off.
    """
    return badly_answered(grid, SHADED)
