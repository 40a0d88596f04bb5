from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.cells import SHADED
from deduce.rules.sums.arithmetic import decided, fitting
from deduce.rules.sums.first_sum import FirstSum, each_sum, lane_of, shadings

EXAMPLE = Example(
    "diamonds",
    grid=". o . . / . . . . / . . . . / . . . o",
    outside={"left": ". AB . ."},
    marks="shaded: r2c2",
    finds="shaded: r2c1",
)


@technique(tier=2, needs=FirstSum, on=each_sum, example=EXAMPLE)
def group_cannot_start(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A cell at which no fitting group can start is shaded, if all the cells before it are.

    Try the nearest cell that is not yet shaded as the start of the group. If each length is too little or too much
    for the clue, the group starts further on. A lone cell cannot make a two-letter clue.
    """
    lane = lane_of(grid, clue)
    return shadings(
        grid, clue, lane, [mark for mark in decided(lane) if mark[1] == SHADED and mark[0] < fitting(lane)[0].start]
    )
