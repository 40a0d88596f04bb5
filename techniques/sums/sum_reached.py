from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.cells import SHADED
from deduce.rules.sums.arithmetic import decided, fitting
from deduce.rules.sums.first_sum import FirstSum, each_sum, lane_of, shadings

EXAMPLE = Example(
    "diamonds",
    grid="o . . . / . . . . / . . . . / . . . s",
    outside={"left": ". A . ."},
    marks="4: r2c1; 5: r2c2",
    finds="shaded: r2c3",
)


@technique(tier=2, needs=FirstSum, on=each_sum, example=EXAMPLE)
def sum_reached(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A group that has no room in its sum for another digit ends there.

    Add up the least that the group's cells can hold, with the next cell's smallest candidate. If that passes the
    clue, or no longer group can make the clue exactly, the next cell is shaded.
    """
    lane = lane_of(grid, clue)
    return shadings(
        grid, clue, lane, [mark for mark in decided(lane) if mark[1] == SHADED and mark[0] > fitting(lane)[0].start]
    )
