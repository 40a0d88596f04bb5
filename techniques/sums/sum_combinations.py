from collections.abc import Iterator
from functools import reduce
from operator import or_

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.sums.arithmetic import (
    FEW_FILLS,
    Lane,
    combinations,
    common_marks,
    few_fills,
    groups,
    remembered,
    totals,
)
from deduce.rules.sums.first_sum import Finding, FirstSum, argue, each_sum, lane_of
from deduce.rules.sums.wording import addition, cells_of

EXAMPLE = Example(
    "diamonds",
    grid="o . . . / . . . . / . . . . / s . o .",
    outside={"left": ". AB . ."},
    marks="unshaded: r2c1 r2c2; shaded: r2c3; 1: A; 6: B",
    finds="7 9: r2c1 r2c2",
)


@technique(tier=2, needs=FirstSum, on=each_sum, example=EXAMPLE)
def sum_combinations(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """When a group's cells are known, they hold one of the few sets of digits that make its clue.

    Two cells making 16 are 7 and 9, and three making 7 are 1, 2 and 4. List the sets that the pencil marks allow,
    for each number that the clue can be. A digit or a number that is in none of them goes.
    """
    lane = lane_of(grid, clue)
    if len(groups(lane.cells)) == 1 and len(groups(lane.cells)[0]) > 1:
        yield from argue(grid, clue, lane, in_any_order, tell_sets)
        yield from argue(grid, clue, lane, in_order, tell_fills)


@remembered
def in_any_order(lane: Lane) -> Finding | None:
    group, *others = groups(lane.cells)
    sets = combinations(lane.digits(group), totals(lane))
    if others or sets.bit_count() > FEW_FILLS:
        return None
    used = reduce(or_, bits(sets), 0)
    return Finding(tuple((position, used) for position in group), (group,))


def tell_sets(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    (group,) = finding.groups
    sets = sorted(list(bits(digits)) for digits in bits(combinations(lane.digits(group), totals(lane))))
    return f"{opening(clue, lane, group)} {listed(map(addition, sets), 'or')}, in some order"


@remembered
def in_order(lane: Lane) -> Finding | None:
    if len(groups(lane.cells)) > 1 or not (ways := few_fills(lane)):
        return None
    return Finding(common_marks(lane, ways), groups(lane.cells))


def tell_fills(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    ways = listed((addition(fill) for _, fill in few_fills(lane)), "or")
    return f"{opening(clue, lane, finding.groups[0])} {ways}, in that order"


def opening(clue: FirstSum, lane: Lane, group: range) -> str:
    cells = cells_of(clue.names, group)
    return f"{clue.reads(lane)}, which its group of {cells} [can|could] make only as"
