from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import DIGITS, highest, lowest, span
from deduce.rules.shading.cells import SHADED
from deduce.rules.sums.arithmetic import Lane, besides, front, groups, longest, sums, totals
from deduce.rules.sums.first_sum import Finding, FirstSum, argue_each, each_sum, lane_of
from deduce.rules.sums.wording import at_least, cells_of

EXAMPLE = Example(
    "diamonds",
    grid="s . o . / . . . . / . . . . / . . . .",
    outside={"left": ". AB . ."},
    marks="unshaded: r2c1; 2 3 4: r2c2; shaded: r2c3",
    finds="6 7 8 9: r2c1",
)


@technique(tier=2, needs=FirstSum, on=each_sum, example=EXAMPLE)
def sum_floor(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A digit of the group is at least the clue, less the most that the others can make.

    Look at short groups with large clues. If the other cells cannot come near the clue even with their largest
    candidates, this one has to make up the difference.
    """
    return argue_each(grid, clue, lane_of(grid, clue), front, floor, tell)


def floor(lane: Lane, position: int) -> Finding | None:
    if position not in front(lane):
        return None
    widest = longest(groups(lane.having(position, DIGITS).cells))
    if len(widest) > 1 or not (made := sums(lane.digits(besides(widest[0], position)))):
        return None
    least = lowest(totals(lane)) - highest(made)
    return Finding(((position, span(least, 9) | lane.cells[position] & SHADED),), widest) if 1 < least <= 9 else None


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    ((position, _),), (widest,) = finding
    because = f"{clue.label} [is|would be] {at_least(totals(lane))}, and {clue.takes_in(lane, position)}"
    if others := besides(widest, position):
        most = highest(sums(lane.digits(others)))
        return f"{because}. At most {most} [comes|would come] from the rest of it, in {cells_of(clue.names, others)}"
    return f"{because}, with no other cell"
