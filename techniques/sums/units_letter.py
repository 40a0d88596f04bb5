from collections.abc import Iterator
from functools import reduce
from operator import or_

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.digits.cipher import Lettered
from deduce.rules.sums.arithmetic import OWN, Lane, besides, decided, groups, longest, remembered, shared, sums
from deduce.rules.sums.first_sum import Finding, FirstSum, argue, each_sum, lettered_lane, shadings
from deduce.rules.sums.wording import cells_of

EXAMPLE = Example(
    "diamonds",
    grid="s . . . / B . . . / . . . . / s . . .",
    outside={"left": ". AB . ."},
    marks="unshaded: r2c1 r2c2",
    finds="unshaded: r2c3",
)


@technique(tier=3, needs=(FirstSum, Lettered), on=each_sum, example=EXAMPLE)
def units_letter(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """When a group holds the last letter of its two-letter clue, the other cells make a round ten.

    If BD has a D in its group, the rest add up to 10, 20, 30 or 40, as B says. One cell cannot do that, so there
    are at least two more, and what they can make limits B.
    """
    if clue.form != "A" and OWN in clue.printed:
        lane = lettered_lane(grid, clue)
        yield from shadings(grid, clue, lane, decided(lane))
        yield from argue(grid, clue, lane, tens_within, tell)


@remembered
def tens_within(lane: Lane) -> Finding | None:
    widest, core = longest(groups(lane.cells)), shared(groups(lane.cells))
    if len(widest) > 1 or not core or (own := lane.own_in(core)) is None:
        return None
    made = reduce(or_, (sums(lane.digits(besides(group, own))) for group in groups(lane.cells)))
    tens = sum(1 << figure for figure in range(1, 5) if made >> 10 * figure & 1)
    return Finding(((-len(lane.letters), tens),), (core, *widest))


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    ((_, tens),), (core, widest) = finding
    own = lane.printed.index(OWN, core.start)
    return (
        f"{clue.supplying_units(own)} a round ten for the rest of its group. "
        f"Within {cells_of(clue.names, besides(widest, own))} that [can|could] only be "
        f"{listed((10 * figure for figure in bits(tens)), 'or')}"
    )
