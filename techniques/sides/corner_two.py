from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.loop.single import UNKNOWN, marked
from deduce.rules.sides.clue import Corner, Sides
from deduce.rules.sides.corners import ONE, ZERO, counts, numbers_watching, settle

EXAMPLE = Example("slitherlink", grid="2 . . . / . . . . / . . . . / . . . .", finds="line: r1c2-r1c3 r2c1-r3c1")


@technique(tier=2, needs=Sides, on=numbers_watching((2,), outer=ANY, sides=ANY), example=EXAMPLE, title="Corner 2")
def corner_two(grid: Grid, clue: Sides) -> Iterator[Deduction]:
    """A 2 in a corner takes the two corner sides or the two others, and leaves by the same points either way.

    The two sides in a corner go together, so the loop passes the 2 on one side of its diagonal or on the other.
    Both routes end at the two neighbouring corners of the cell, and exactly one line goes on from each. A mark on
    either of the far sides tells you which route it is.
    """
    masks, corners = grid.masks, clue.corners
    for k, corner in enumerate(corners):
        if masks[corner.near[0]] != UNKNOWN or counts(masks, corner.outer) != ZERO:
            continue
        if known := marked(masks, corner.far)[:1]:
            value = known[0][1]
            marks = [(side, value) for side in corner.far] + [(side, UNKNOWN ^ value) for side in corner.near]
            yield Deduction(marks, partial(why, clue, corner, "its other two sides [go|would go] together too", known))
        ends = [end for end in (corners[k - 1], corners[k - 3]) if settle(masks, end.outer, ONE)]
        if ends:
            leaving = f"either way one line [leaves|would leave] at its {listed(end.name for end in ends)}"
            marks = [mark for end in ends for mark in settle(masks, end.outer, ONE)]
            known = [mark for end in ends for mark in marked(masks, end.outer)]
            yield Deduction(marks, partial(why, clue, corner, leaving, known))


def why(clue: Sides, corner: Corner, consequence: str, known: list[Mark]) -> Reason:
    whole = f"{clue.label} [takes|would take] both sides or neither at its {corner.name} corner, and {consequence}"
    return Reason(
        Argument(whole, gist=f"{clue.label} [is|would be] cornered at its {corner.name}"),
        clue.clues,
        [*corner.outer, *known],
        clue.loop.ringed(corner.node),
    )
