from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.loop.paths import LINE
from deduce.rules.loop.single import UNKNOWN, crosses
from deduce.rules.pearls.pearl import Arm, WhitePearl, each_white, on_grid, state

EXAMPLE = Example("masyu", grid=". . W . . / . . . . . / . . . . . / . . . . .", finds="line: r1c2-r1c3-r1c4")


@technique(tier=1, needs=WhitePearl, on=each_white, example=EXAMPLE)
def straight_through(grid: Grid, pearl: WhitePearl) -> Iterator[Deduction]:
    """The loop goes straight through a white pearl, so one side of it settles all four.

    A line that reaches a white pearl comes out on the opposite side. If the border or a cross is on one side, the
    loop cannot pass that way and goes through the other way. Start with the white pearls on the border.
    """
    for arm in pearl.arms:
        if (mask := state(grid, arm.near)) != UNKNOWN:
            heading = arm.heading if mask == LINE else arm.heading ^ 1
            through = on_grid(*(other.near for other in pearl.arms[heading % 2 :: 2]))
            across = on_grid(*(other.near for other in pearl.arms[1 - heading % 2 :: 2]))
            yield Deduction([*pearl.loop.lines(through), *crosses(across)], partial(why, grid, pearl, arm))
            return


def why(grid: Grid, pearl: WhitePearl, arm: Arm) -> Reason:
    gist = f"the loop goes straight through {pearl.label}"
    if arm.near is None:
        whole = f"{gist}, which is on the border"
    elif grid[arm.near] == LINE:
        whole = f"the line into {pearl.label} [must|would have to] go straight on"
    else:
        whole = f"{gist} and [cannot|could not] use {grid.names[arm.near]}"
    return pearl.reason(Argument(whole, gist=gist), on_grid(arm.near))
