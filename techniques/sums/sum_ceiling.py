from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import DIGITS, highest, lowest, span
from deduce.rules.shading.cells import SHADED
from deduce.rules.sums.arithmetic import Lane, besides, front, groups, shared, sums, totals
from deduce.rules.sums.first_sum import Finding, FirstSum, argue_each, each_sum, lane_of
from deduce.rules.sums.wording import at_least, at_most, making

EXAMPLE = Example(
    "diamonds",
    grid=". . o . / . . . . / . . . . / . . o s",
    outside={"left": ". A . ."},
    marks="4 5 6: r2c1; unshaded: r2c2; 5 6 7: A",
    finds="1 2 3: r2c2",
)


@technique(tier=2, needs=FirstSum, on=each_sum, example=EXAMPLE)
def sum_ceiling(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A digit of the group is at most the clue, less the least that the others make.

    This already holds for the first two cells that are not known to be shaded: if either is unshaded, it is in the
    first group. A small clue keeps all its digits small.
    """
    return argue_each(grid, clue, lane_of(grid, clue), front, ceiling, tell)


def ceiling(lane: Lane, position: int) -> Finding | None:
    if position not in front(lane):
        return None
    core = shared(groups(lane.having(position, DIGITS).cells))
    most = highest(totals(lane)) - lowest(sums(lane.digits(besides(core, position))))
    return Finding(((position, span(1, most) | lane.cells[position] & SHADED),), (core,)) if 0 < most < 9 else None


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    ((position, _),), (core,) = finding
    because = f"{clue.label} [is|would be] {at_most(totals(lane))}, and {clue.takes_in(lane, position)}"
    if others := besides(core, position):
        return f"{because}. There, {making(clue.names, others, at_least(sums(lane.digits(others))))}"
    return because
