from collections.abc import Iterator
from functools import partial, reduce
from itertools import islice
from operator import and_

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.digits.houses import lowest
from deduce.rules.sums.arithmetic import FEW_FILLS, Lane, combinations, fitting, remembered, totals
from deduce.rules.sums.first_sum import Finding, FirstSum, each_sum, explained, lane_of
from deduce.rules.sums.wording import addition, cells_of

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . . . . / . o . . / s . . s",
    outside={"left": ". A . ."},
    marks="unshaded: r2c1 r2c2; shaded: r2c3; 3 4: A",
    finds="not 1: r2c4",
)


@technique(tier=3, needs=FirstSum, on=each_sum, example=EXAMPLE)
def claimed_digit(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A digit that a clue needs, however it is met, is ruled out of the rest of its line.

    Two cells that make 3 or 4 include a 1, and three that make 22 or more include a 9. You need not know which
    cell holds the digit, nor even which of a few groups is the clue's.
    """
    lane = lane_of(grid, clue)
    for digit in bits(needed(lane)):
        homes = homes_of(lane, digit)
        rest = [cell for position, cell in enumerate(clue.cells) if position not in homes and grid[cell] >> digit & 1]
        if rest:
            why = partial(explained, grid, clue, lane, partial(claim, digit=digit), tell)
            yield Deduction([(cell, ~(1 << digit)) for cell in rest], why)


def sets_in(lane: Lane, group: range) -> Iterator[int]:
    return bits(combinations(lane.digits(group), totals(lane)))


@remembered
def needed(lane: Lane) -> int:
    """The digits that are in each of the few sets that meet the clue."""
    sets = list(islice((digits for group in fitting(lane) for digits in sets_in(lane, group)), FEW_FILLS + 1))
    return reduce(and_, sets) if 0 < len(sets) <= FEW_FILLS else 0


def homes_of(lane: Lane, digit: int) -> list[int]:
    return sorted({position for group in fitting(lane) for position in group if lane.cells[position] >> digit & 1})


def claim(lane: Lane, digit: int) -> Finding | None:
    if not needed(lane) >> digit & 1:
        return None
    return Finding(tuple((position, 1 << digit) for position in homes_of(lane, digit)), fitting(lane))


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    options = (
        f"{listed((addition(bits(digits)) for digits in sets_in(lane, group)), 'or')} in {cells_of(clue.names, group)}"
        for group in finding.groups
    )
    homes = listed((clue.names[position] for position, _ in finding.marks), "or")
    return (
        f"{clue.reads(lane)}, which [can|could] be made only from "
        f"{', or from '.join(options)}. That puts the {lowest(finding.marks[0][1])} of {clue.line} in {homes}"
    )
