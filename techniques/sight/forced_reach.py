from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.shading import opened
from deduce.rules.sight import TOWARDS, Arm, Sight, arms, each_sight

EXAMPLE = Example(
    "kurodoko",
    grid=". . 8 . . . . / . . . . . . . / . . . . . . . / . . . . . . . / . . . . . . .",
    finds="open: r1c4",
)


@technique(tier=2, needs=Sight, on=each_sight, example=EXAMPLE)
def forced_reach(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """When three directions cannot supply a clue's number, the fourth supplies the rest.

    Count the most that the clue could see in three directions, and add one for itself. Whatever is still
    missing must come from the fourth. Large numbers near a border or a pillar are the place to look.
    """
    four = arms(grid, clue)
    spare = 1 + sum(arm.longest for arm in four) - clue.number
    for arm in four:
        if (needed := arm.longest - spare) > arm.shortest:
            yield Deduction(opened(arm.cells[:needed]), partial(why, grid, clue, arm, needed))


def why(grid: Grid, clue: Sight, arm: Arm, needed: int) -> Reason:
    others = [other for other in arms(grid, clue) if other.heading != arm.heading]
    room = listed(f"{other.longest} {TOWARDS[other.heading]}" for other in others if other.longest) or "nothing else"
    return Reason(
        f"{clue.label} [sees|would see] at most {room}, which with itself makes {clue.number - needed}. "
        f"It [needs|would need] {needed} more {TOWARDS[arm.heading]}",
        clue.clues,
        [mark for other in others for mark in other.blocked()],
        clue.lines(grid, [needed if other.heading == arm.heading else other.longest for other in arms(grid, clue)]),
    )
