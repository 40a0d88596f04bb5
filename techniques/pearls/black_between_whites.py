from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.lattice import HEADINGS
from deduce.core.lookahead import pencilled
from deduce.core.technique import Example, technique
from deduce.rules.loop.single import undecided
from deduce.rules.pearls.pearl import WAY, Arm, BlackPearl, WhitePearl, each_black_once, on_grid

EXAMPLE = Example(
    "masyu",
    grid=". . . . . . . / . . . . . . . / . . . B . . . / . . W . W . . / . . . . . . . / . . . . . . .",
    finds="line: r1c4-r2c4-r3c4",
)


@technique(tier=3, needs=(BlackPearl, WhitePearl), on=each_black_once, example=EXAMPLE, lookahead=True)
def black_between_whites(grid: Grid, pearl: BlackPearl) -> Iterator[Deduction]:
    """A black pearl with white ones on both diagonals of one side has its leg pointing the other way.

    A leg between the white pearls would make the loop pass through both alongside it. Those two lines come level
    with the black pearl, one on each side, and leave no room for its other leg.
    """
    for arm, (down, right) in zip(pearl.arms, HEADINGS, strict=True):
        first, second = (pearl.pearl_at(grid, down + side * right, right + side * down) for side in (-1, 1))
        if isinstance(first, WhitePearl) and isinstance(second, WhitePearl):
            yield Deduction(pearl.turned_away(arm), partial(why, grid, pearl, arm, first, second))


def why(grid: Grid, pearl: BlackPearl, arm: Arm, first: WhitePearl, second: WhitePearl) -> Reason:
    because = (
        f"a leg going {WAY[arm.heading]} from {pearl.label} would send lines alongside it through the white "
        f"pearls in {first.name} and {second.name}, and these would block its other leg"
    )
    alongside = [white.arms[heading].near for white in (first, second) for heading in (arm.heading, arm.heading ^ 2)]
    drawn = pencilled(grid, pearl.loop.lines(undecided(grid.masks, on_grid(arm.near, arm.far, *alongside))))
    reason = pearl.reason(because, others=[first, second])
    return reason._replace(witness=(reason.witness or {}) | drawn)
