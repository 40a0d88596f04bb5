from collections.abc import Iterator
from functools import partial, reduce
from operator import or_

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import DIGITS
from deduce.rules.sums.arithmetic import (
    Lane,
    combinations,
    common_marks,
    digit_lists,
    few_fills,
    groups,
    remembered,
    solved,
    totals,
)
from deduce.rules.sums.first_sum import Finding, FirstSum, argue, each_sum, lane_of
from deduce.rules.sums.wording import addition, additions, cells_of

EXAMPLE = Example(
    "diamonds",
    grid="o . . . / . . . . / . . . . / s . o .",
    outside={"left": ". AB . ."},
    marks="unshaded: r2c1 r2c2; shaded: r2c3; 1: A; 6: B",
    finds="7 9: r2c1 r2c2",
)

AT_A_GLANCE = 3
"""The most sums that it lists. Longer lists are left to few-groups, so that plainer steps come first."""


@technique(tier=2, needs=FirstSum, on=each_sum, example=EXAMPLE)
def sum_combinations(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A finished group holds one of the few sets of digits that make its clue.

    Two cells making 16 are 7 and 9, and three making 7 are 1, 2 and 4. List the sets that the pencil marks allow,
    for each number that the clue can be. A digit or a number that is in none of them goes.
    """
    lane = lane_of(grid, clue)
    if worth_listing(lane):
        yield from argue(grid, clue, lane, in_order, tell_fills)
        if finding := in_any_order(lane):
            yield from argue(grid, clue, lane, partial(still_shown, finding), tell_sets)


@remembered
def worth_listing(lane: Lane) -> bool:
    """With fewer than two unknowns among the group's digits and the clue, adding up or subtracting is plainer."""
    group, *others = groups(lane.cells)
    unknown = len(group) - len(solved(lane.digits(group))) + (totals(lane).bit_count() > 1)
    return not others and len(group) > 1 and unknown > 1


@remembered
def in_order(lane: Lane) -> Finding | None:
    if len(groups(lane.cells)) > 1 or not 0 < len(ways := few_fills(lane)) <= AT_A_GLANCE:
        return None
    return Finding(common_marks(lane, ways), groups(lane.cells), tuple(fill for _, fill in ways))


def tell_fills(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    cells = addition(clue.names[position] for position in finding.groups[0])
    return f"{clue.reads(lane)}, and {cells} [can|could] only be {additions(finding.sums)}"


def digits_left(lane: Lane) -> int:
    """What the sets of digits offer the group's unsolved cells. Every digit, if the sets are too many to list."""
    (group,) = groups(lane.cells)
    if (sets := combinations(lane.digits(group), totals(lane))).bit_count() > AT_A_GLANCE:
        return DIGITS
    return reduce(or_, bits(sets), 0) & ~sum({1 << digit for digit in solved(lane.digits(group))})


@remembered
def in_any_order(lane: Lane) -> Finding | None:
    (group,), left = groups(lane.cells), digits_left(lane)
    marks = tuple((at, held & left) for at in group if (held := lane.cells[at]) & ~left and held.bit_count() > 1)
    return Finding(marks, (group,), tuple(sorted(digit_lists(lane, group)))) if marks else None


def still_shown(finding: Finding, lane: Lane) -> Finding | None:
    """The finding, if this much of the lane still shows it."""
    if groups(lane.cells) != finding.groups or tuple(sorted(digit_lists(lane, *finding.groups))) != finding.sums:
        return None
    return finding if all(lane.cells[at] & digits_left(lane) == mask for at, mask in finding.marks) else None


def tell_sets(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    cells = cells_of(clue.names, finding.groups[0])
    return f"{clue.reads(lane)}, which {cells} [can|could] make only from {additions(finding.sums)}"
