from collections.abc import Iterator
from functools import reduce
from operator import or_

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.digits.houses import DIGITS, highest, span
from deduce.rules.shading.cells import SHADED
from deduce.rules.sums.arithmetic import Lane, besides, completing, front, relevant, sums, totals
from deduce.rules.sums.first_sum import Finding, FirstSum, argue_each, each_sum, lane_of
from deduce.rules.sums.wording import amounts, cells_of

EXAMPLE = Example(
    "diamonds",
    grid=". . . o / . . . . / . . . . / o . o .",
    outside={"left": ". A . ."},
    marks="unshaded: r2c1; shaded 2 4: r2c2; shaded: r2c3; 8: A",
    finds="4 6 8: r2c1",
)


@technique(tier=3, needs=FirstSum, on=each_sum, example=EXAMPLE)
def sum_remainder(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A digit of the group is the clue less what the rest of the group makes.

    List the totals that the other cells can make, for each of the few groups of about the right size, and take
    them from the clue. Drop a remainder that the other cells would have to use as well.
    """
    return argue_each(grid, clue, lane_of(grid, clue), front, remainders, tell)


def remainders(lane: Lane, position: int) -> Finding | None:
    if position not in front(lane) or not (among := relevant(lane.having(position, DIGITS))):
        return None
    left = reduce(or_, (completing(lane.digits(besides(group, position)), totals(lane)) for group in among))
    return Finding(((position, left | lane.cells[position] & SHADED),), among)


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    ((position, left),), among = finding
    rests = {tuple(besides(group, position)): sums(lane.digits(besides(group, position))) for group in among}
    small_enough = span(0, highest(totals(lane)))
    options = (
        f"{cells_of(clue.names, rest)} ({amounts(made & small_enough)})" if rest else "nothing"
        for rest, made in rests.items()
    )
    because = (
        f"{clue.reads(lane)}, and {clue.takes_in(lane, position)}. The rest of it [is|would be] {', or '.join(options)}"
    )
    repeats = [digit for digit in bits(DIGITS & ~left) if any(made << digit & totals(lane) for made in rests.values())]
    return f"{because}. A remainder of {listed(repeats, 'or')} would repeat a digit" if repeats else because
