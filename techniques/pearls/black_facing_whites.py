from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.lattice import HEADINGS
from deduce.core.technique import Example, technique
from deduce.rules.pearls.clue import WAY, BlackPearl, WhitePearl, each_black_once

EXAMPLE = Example(
    "masyu",
    grid=". . . . . . . / . . . . . . . / . . B . W W . / . . . . . . . / . . . . . . .",
    finds="line: r3c1-r3c2-r3c3",
)


@technique(tier=3, needs=(BlackPearl, WhitePearl), on=each_black_once, example=EXAMPLE)
def black_facing_whites(grid: Grid, pearl: BlackPearl) -> Iterator[Deduction]:
    """A black pearl that faces two white ones across a gap of one cell has its leg pointing away from them.

    A leg towards them would go straight through the gap and then through both white pearls, which leaves the
    first of them with no turn on either side.
    """
    for arm, (down, right) in zip(pearl.arms, HEADINGS, strict=True):
        first, second = (pearl.pearl_at(grid, down * steps, right * steps) for steps in (2, 3))
        if isinstance(first, WhitePearl) and isinstance(second, WhitePearl):
            because = (
                f"a leg going {WAY[arm.heading]} from {pearl.label} would run on through the white pearls in "
                f"{first.name} and {second.name}, leaving the first with no turn"
            )
            yield Deduction(pearl.turned_away(arm), partial(pearl.reason, because, others=[first, second]))
