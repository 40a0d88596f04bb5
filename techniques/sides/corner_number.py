from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.loop.paths import LINE
from deduce.rules.loop.single import UNKNOWN, crosses
from deduce.rules.sides.clue import Corner, Sides
from deduce.rules.sides.corners import ZERO, counts, numbers_watching

EXAMPLE = Example("slitherlink", grid="3 . . . / . . . . / . . . . / . . . 1", finds="line: r2c1-r1c1-r1c2")


@technique(tier=2, needs=Sides, on=numbers_watching((1, 3), outer=LINE), example=EXAMPLE, title="Corner 1 or 3")
def corner_number(grid: Grid, clue: Sides) -> Iterator[Deduction]:
    """In a corner, a 3 takes both corner sides and a 1 takes neither.

    A line that comes into a corner has to go round it, so the two sides there are both lines or both crossed out.
    A 1 cannot afford two lines, and a 3 cannot afford to lose two. Crosses make corners anywhere in the grid, for
    instance diagonally next to a 0.
    """
    masks = grid.masks
    for corner in clue.corners:
        if masks[corner.near[0]] == UNKNOWN and counts(masks, corner.outer) == ZERO:
            marks = crosses(corner.near) if clue.number == 1 else clue.loop.lines(corner.near)
            yield Deduction(marks, partial(why, clue, corner))


def why(clue: Sides, corner: Corner) -> Reason:
    gist = f"{clue.label} [is|would be] cornered at its {corner.name}"
    return Reason(
        Argument(f"{gist}, where it [takes|would take] both sides or neither", gist=gist),
        clue.clues,
        corner.outer,
        clue.loop.ringed(corner.node),
    )
