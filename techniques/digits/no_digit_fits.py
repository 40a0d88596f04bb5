from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import Distinct, Member, each_member, ruled_out, unseen
from deduce.rules.growth.growing import Growing
from deduce.rules.shading.cells import shaded

EXAMPLE = Example(
    "diamonds",
    grid="o . . . / s . . . / . . . . / o . . .",
    marks="shaded 5 7: r2c2; 5: r2c4; 7: r4c2",
    finds="shaded: r2c2",
)


@technique(tier=1, needs=(Distinct, Growing), on=each_member, example=EXAMPLE)
def no_digit_fits(grid: Grid, member: Member) -> Iterator[Deduction]:
    """A cell with no digit left is shaded.

    Pencil marks are worth keeping even in cells that may turn out shaded. When the last one goes, the cell cannot
    hold a digit, and only shading is left.
    """
    mask = grid.masks[member.var]
    if mask & PENCIL and mask & ~member.digits != PENCIL and not unseen(grid, member):
        yield Deduction(shaded([member.var]), partial(why, grid, member))


def why(grid: Grid, member: Member) -> Reason:
    if grid[member.var] & member.digits:
        return ruled_out(grid, member, member.digits)
    return Reason(f"no digit [is|would be] left for {grid.names[member.var]}", premises=[member.var])
