from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import DIGITS
from deduce.rules.sums.arithmetic import decided
from deduce.rules.sums.first_sum import FirstSum, each_sum, lane_of, shadings

EXAMPLE = Example(
    "diamonds",
    grid="o . . . / . . . . / . . o . / . . . .",
    outside={"left": ". AB . ."},
    marks="unshaded: r2c1",
    finds="unshaded: r2c2",
)


@technique(tier=2, needs=FirstSum, on=each_sum, example=EXAMPLE)
def group_length(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A cell without which the group cannot make its clue is unshaded.

    One cell makes at most 9, two make 17, three 24 and four 30, and pencil marks lower those figures. So a
    two-letter clue needs a second cell, and a group that is still short of its clue goes on.
    """
    lane = lane_of(grid, clue)
    return shadings(grid, clue, lane, [mark for mark in decided(lane) if mark[1] == DIGITS])
