from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL, is_single
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import Distinct, Member, each_member, ruled_out, unseen

EXAMPLE = Example("sudoku", grid=". . 2 . / . 3 . . / . . . . / 4 . . .", finds="1: r1c1")


@technique(tier=1, needs=Distinct, on=each_member, example=EXAMPLE)
def naked_single(grid: Grid, member: Member) -> Iterator[Deduction]:
    """A cell with one candidate left holds that digit.

    Pick a cell that sees many digits, and go through the digits in order. If all but one are ruled out, write
    the last one in. The same goes for a letter of a cipher.
    """
    mask = grid.masks[member.var]
    if mask & ~member.digits == PENCIL and (left := unseen(grid, member)) and is_single(left):
        yield Deduction([(member.var, left)], partial(why, grid, member, left))


def why(grid: Grid, member: Member, left: int) -> Reason:
    others = member.digits & ~left
    # Counting off the digits that it sees is for when they explain everything, or the pencil marks lag behind.
    reason = ruled_out(grid, member, others)
    in_plain_sight = (member.var, ~0) in reason.premises and member.houses[0].witness
    if not in_plain_sight and not grid[member.var] & others:
        return Reason(f"{grid.names[member.var]} [has|would have] one candidate left", premises=[member.var])
    return reason._replace(premises=[(member.var, member.digits), *reason.premises])
