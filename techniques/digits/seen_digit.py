from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.digits.houses import Distinct, Member, each_member, lowest

EXAMPLE = Example("sudoku", grid=". . . . / . 3 . . / . . . . / . . . .", finds="not 3: r1c1 r2c4 r4c2")


@technique(tier=1, needs=Distinct, on=each_member, example=EXAMPLE, bookkeeping=True)
def seen_digit(grid: Grid, member: Member) -> Iterator[Deduction]:
    """A placed digit is ruled out wherever it may not repeat.

    Two cells see each other when they share a row, a column or a box. Whenever you write a digit in, rub it out
    of their pencil marks. The letters of a cipher all see each other, so a solved letter does the same.
    """
    masks = grid.masks
    digit = masks[member.var]
    if digit < PENCIL and digit & member.digits and (peers := [peer for peer in member.peers if masks[peer] & digit]):
        yield Deduction([(peer, ~digit) for peer in peers], partial(why, grid, member))


def why(grid: Grid, member: Member) -> Reason:
    houses = listed((house.name for house in member.houses), "or")
    gist = f"{grid.names[member.var]} [is|would be] {lowest(grid[member.var])}"
    because = Argument(f"{gist}, which cannot repeat in {houses}", gist=gist)
    return Reason(because, premises=[member.var])
