from collections.abc import Iterator
from functools import reduce
from operator import or_

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.digits.cipher import Lettered
from deduce.rules.sums.arithmetic import (
    OWN,
    Lane,
    besides,
    completing,
    front,
    groups,
    longest,
    remembered,
    round_tens,
    shared,
    sums,
)
from deduce.rules.sums.first_sum import Finding, FirstSum, argue, argue_each, each_sum, lettered_lane, lettered_shadings
from deduce.rules.sums.wording import amounts, cells_of, making, tens

EXAMPLE = Example(
    "diamonds",
    grid="s . . . / B . . . / . . . . / s . . .",
    outside={"left": ". AB . ."},
    marks="unshaded: r2c1 r2c2",
    finds="unshaded: r2c3",
)


@technique(tier=3, needs=(FirstSum, Lettered), on=each_sum, example=EXAMPLE, formerly=("round-ten",))
def units_letter(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """When a group holds the last letter of its two-letter clue, the other cells make a round ten.

    If BD has a D in its group, the rest add up to 10, 20, 30 or 40, as B says. One cell cannot do that, so there
    are at least two more, and what they can make limits B. Treat them as a group of their own with that sum.
    """
    if clue.form != "A" and OWN in clue.printed:
        lane = lettered_lane(grid, clue)
        yield from lettered_shadings(grid, clue)
        yield from argue(grid, clue, lane, tens_within, tell_tens)
        yield from argue_each(grid, clue, lane, front, (to_ten, tell_digit))


@remembered
def tens_within(lane: Lane) -> Finding | None:
    widest, core = longest(groups(lane.cells)), shared(groups(lane.cells))
    if len(widest) > 1 or not core or (own := lane.own_in(core)) is None:
        return None
    made = reduce(or_, (sums(lane.digits(besides(group, own))) for group in groups(lane.cells)))
    figures = sum(1 << figure for figure in range(1, 5) if made >> 10 * figure & 1)
    return Finding(((-len(lane.letters), figures),), (core, *widest))


def tell_tens(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    ((_, figures),), (core, widest) = finding.marks, finding.groups
    own = lane.printed.index(OWN, core.start)
    made = listed((10 * figure for figure in bits(figures)), "or")
    rest = cells_of(clue.names, besides(widest, own))
    return f"{units(clue, own)}, and a round ten within {rest} [can|could] only be {made}"


def to_ten(lane: Lane, position: int) -> Finding | None:
    group, *others = groups(lane.cells)
    if others or position not in group or lane.own_in(group) in (None, position):
        return None
    return Finding(((position, completing(lane.digits(rest_of(lane, group, position)), round_tens(lane))),), (group,))


def rest_of(lane: Lane, group: range, position: int) -> list[int]:
    return [other for other in besides(group, position) if other != lane.own_in(group)]


def tell_digit(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    ((position, _),), (group,) = finding.marks, finding.groups
    own, rest = lane.printed.index(OWN, group.start), rest_of(lane, group, position)
    because = f"{units(clue, own)}, which leaves {tens(lane)} for {cells_of(clue.names, besides(group, own))}"
    return f"{because}. Of those, {making(clue.names, rest, amounts(sums(lane.digits(rest))))}" if rest else because


def units(clue: FirstSum, position: int) -> str:
    return f"{clue.label} [gets|would get] its units from the {clue.word[-1]} in {clue.names[position]}"
