from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.loop.paths import CROSS, LINE
from deduce.rules.loop.single import UNKNOWN, crosses
from deduce.rules.sides.clue import Corner, Sides
from deduce.rules.sides.corners import numbers_watching

EXAMPLE = Example(
    "slitherlink",
    grid=". . . . / . 3 . . / . . . . / . . . .",
    marks="line: r2c1-r2c2",
    finds="line: r2c3-r3c3-r3c2; cross: r1c2-r2c2",
)


@technique(tier=2, needs=Sides, on=numbers_watching((3,), outer=CROSS), example=EXAMPLE, title="Line into a 3")
def line_into_three(grid: Grid, clue: Sides) -> Iterator[Deduction]:
    """A line that reaches a corner of a 3 goes on round it, and the two far sides are lines.

    With a line already at that corner, the 3 can have only one of the two sides there. It needs that one, so the
    line cannot turn away, and it needs both of the others.
    """
    masks = grid.masks
    for corner in clue.corners:
        for arriving in corner.outer:
            if masks[arriving] == LINE and masks[corner.near[0]] == masks[corner.near[1]] == UNKNOWN:
                away = [segment for segment in corner.outer if segment != arriving]
                yield Deduction(clue.loop.lines(corner.far) + crosses(away), partial(why, clue, corner, arriving))


def why(clue: Sides, corner: Corner, arriving: int) -> Reason:
    gist = f"a line [reaches|would reach] the {corner.name} corner of {clue.label}"
    return Reason(
        Argument(f"{gist}, which [gets|would get] exactly one of its sides there", gist=gist),
        clue.clues,
        [arriving],
        clue.loop.ringed(corner.node),
    )
