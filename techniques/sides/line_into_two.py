from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import ANY
from deduce.core.technique import Example, technique
from deduce.rules.loop.paths import LINE
from deduce.rules.loop.single import UNKNOWN, marked
from deduce.rules.sides.clue import Corner, Sides
from deduce.rules.sides.corners import ONE, TWO, ZERO, counts, numbers_watching, settle

EXAMPLE = Example(
    "slitherlink",
    grid=". . . . / . 2 . . / . . . . / . . . .",
    marks="line: r2c1-r2c2; cross: r2c3-r3c3",
    finds="line: r3c2-r3c3; cross: r1c2-r2c2",
)


@technique(tier=2, needs=Sides, on=numbers_watching((2,), outer=ANY, sides=ANY), example=EXAMPLE, title="Line into a 2")
def line_into_two(grid: Grid, clue: Sides) -> Iterator[Deduction]:
    """A line that goes on along a 2 leaves exactly one line for the two far sides.

    With a line at one corner, a 2 gets at most one side there. If a far side is crossed out, it needs the other far
    side, and the line must come its way. If the line cannot turn away and a far side is a line, the 2 is complete.
    """
    masks = grid.masks
    for corner in clue.corners:
        far = counts(masks, corner.far)
        if far not in (ZERO | ONE, ONE | TWO):
            continue
        outer = counts(masks, corner.outer)
        if far == ZERO | ONE and not outer & ZERO:
            marks = settle(masks, corner.far, ONE) + settle(masks, corner.outer, ONE)
            has = "[gets|would get] only one side there and [has|would have] lost a far side"
            yield Deduction(marks, partial(why, grid, clue, corner, has, LINE))
        elif outer == ONE:
            has = "[must take|would have to take] it on and [has|would have] a far side already"
            yield Deduction(settle(masks, corner.far, ONE), partial(why, grid, clue, corner, has, UNKNOWN))


def why(grid: Grid, clue: Sides, corner: Corner, has: str, outer: int) -> Reason:
    return Reason(
        f"a line [reaches|would reach] the {corner.name} corner of {clue.label}, which {has}",
        clue.clues,
        marked(grid.masks, corner.outer, outer) + marked(grid.masks, corner.far),
        clue.loop.ringed(corner.node),
    )
