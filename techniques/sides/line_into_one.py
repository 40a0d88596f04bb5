from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import ANY
from deduce.core.technique import Example, technique
from deduce.rules.loop.single import crosses, undecided
from deduce.rules.sides.clue import Corner, Sides
from deduce.rules.sides.corners import ONE, counts, numbers_watching

EXAMPLE = Example(
    "slitherlink",
    grid=". 1 . . / . . . . / . . . . / . . . .",
    marks="line: r1c1-r1c2",
    finds="cross: r1c3-r2c3-r2c2",
)


@technique(tier=2, needs=Sides, on=numbers_watching((1,), outer=ANY), example=EXAMPLE, title="Line into a 1")
def line_into_one(grid: Grid, clue: Sides) -> Iterator[Deduction]:
    """A line that has to go on along a 1 uses it up, so the two far sides are crossed out.

    Look for a line at a corner of a 1 that cannot turn away from it. Whichever of the two sides it takes, that is
    the 1's only line.
    """
    masks = grid.masks
    for corner in clue.corners:
        if (far := undecided(masks, corner.far)) and counts(masks, corner.outer) == ONE:
            yield Deduction(crosses(far), partial(why, clue, corner))


def why(clue: Sides, corner: Corner) -> Reason:
    because = f"the line at the {corner.name} corner of {clue.label} [has|would have] to go on along one of its sides"
    return Reason(because, clue.clues, corner.outer, clue.loop.ringed(corner.node))
