from collections.abc import Iterator
from functools import reduce
from operator import or_

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import span
from deduce.rules.sums.arithmetic import Lane, relevant, spelling, sums, word
from deduce.rules.sums.first_sum import Finding, FirstSum, argue_each, each_sum, lane_of
from deduce.rules.sums.wording import amounts, making

EXAMPLE = Example(
    "diamonds",
    grid=". . o . / . . . . / . . . . / . . . o",
    outside={"left": ". A . ."},
    marks="2 3: r2c1; shaded 4: r2c2; shaded: r2c3",
    finds="2 3 6 7: A",
)


@technique(tier=3, needs=FirstSum, on=each_sum, example=EXAMPLE)
def group_total(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A clue is one of the totals that its few possible groups can make.

    When only one, two or three groups are of about the right size, add up what their pencil marks allow. A letter
    loses each value with which the clue would spell some other number.
    """
    return argue_each(grid, clue, lane_of(grid, clue), word, spelt, tell)


def spelt(lane: Lane, position: int) -> Finding | None:
    unknown = lane.having(position, span(0, 9))
    if not (among := relevant(unknown)):
        return None
    possible = reduce(or_, (sums(lane.digits(group)) for group in among))
    return Finding((spelling(lane, possible)[position],), among)


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    options = (making(clue.names, group, amounts(sums(lane.digits(group)))) for group in finding.groups)
    count = "only one possible group" if len(finding.groups) == 1 else f"{len(finding.groups)} possible groups"
    return f"{clue.label} [has|would have] {count}: {'; '.join(options)}{clue.other_letter(lane, finding)}"
