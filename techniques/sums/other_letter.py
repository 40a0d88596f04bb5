from collections.abc import Iterator, Sequence

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.cipher import Lettered
from deduce.rules.digits.houses import DIGITS, highest, lowest, span
from deduce.rules.shading.cells import SHADED
from deduce.rules.sums.arithmetic import OTHER, Lane, besides, front, groups, shortest, sums, totals
from deduce.rules.sums.first_sum import Finding, FirstSum, argue_each, each_sum, lettered_lane
from deduce.rules.sums.wording import at_most

EXAMPLE = Example(
    "diamonds",
    grid=". s . . / . C . . / . . . . / . . . o",
    outside={"left": ". A . ."},
    marks="unshaded: r2c2; 4 5: A",
    finds="1 2 3 4: r2c2",
)


@technique(tier=3, needs=(FirstSum, Lettered), on=each_sum, example=EXAMPLE)
def other_letter(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A different letter in the group of a one-letter clue is smaller than the clue.

    It cannot equal the clue, so it is not alone in its group: a neighbour adds at least its own smallest
    candidate. This holds before you know on which side that neighbour lies.
    """
    if clue.form == "A" and OTHER in clue.printed:
        lane = lettered_lane(grid, clue)
        yield from argue_each(grid, clue, lane, front, smaller, tell)


def smaller(lane: Lane, position: int) -> Finding | None:
    if lane.printed[position] != OTHER or position not in front(lane):
        return None
    longer = shortest([group for group in groups(lane.having(position, DIGITS).cells) if len(group) > 1])
    if not (extra := least_company(lane, position, longer)):
        return None
    held = lane.cells[position]
    marks = [(position, span(1, highest(totals(lane)) - extra) | held & SHADED)]
    if not held & SHADED:
        marks.append((-1, span(lowest(held) + extra, 9)))
    return Finding(tuple(marks), longer)


def least_company(lane: Lane, position: int, among: Sequence[range]) -> int:
    made = [sums(lane.digits(besides(group, position))) for group in among]
    return min((lowest(possible) for possible in made if possible), default=0)


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    position = finding.marks[0][0]
    extra = least_company(lane, position, finding.groups)
    return (
        f"{clue.label} [is|would be] {at_most(totals(lane))}, and {clue.takes_in(lane, position)}. With a different "
        f"letter it cannot be alone there, and the rest of the group adds at least {extra}"
    )
