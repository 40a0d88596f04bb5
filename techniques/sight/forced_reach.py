from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading import opened
from deduce.rules.sight import Arm, Sight, blocked, each_sight, outlook, spelled

EXAMPLE = Example(
    "kurodoko",
    grid=". . 8 . . . . / . . . . . . . / . . . . . . . / . . . . . . . / . . . . . . .",
    finds="open: r1c4",
)


@technique(tier=2, needs=Sight, on=each_sight, example=EXAMPLE)
def forced_reach(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """When three directions cannot supply a clue's number, the fourth supplies the rest.

    Count the most that the clue could see in three directions, and add one for itself. Whatever is still
    missing must come from the fourth. Large numbers near a border or a shaded cell are the place to look.
    """
    arms, _, spare = outlook(grid, clue)
    for arm in arms:
        if (needed := arm.longest - spare) > arm.shortest:
            yield Deduction(opened(sorted(arm.cells[:needed])), partial(why, grid, clue, arm, needed))


def why(grid: Grid, clue: Sight, arm: Arm, needed: int) -> Reason:
    view = outlook(grid, clue)
    others = view.others(arm)
    if room := spelled((other, other.longest) for other in others):
        elsewhere = f"[sees|would see] at most {room}, which with itself makes {clue.number - needed}"
    else:
        elsewhere = "[is|would be] blocked on three sides"
    return Reason(
        f"{clue.label} {elsewhere}. It [needs|would need] at least {needed} {arm.towards}",
        clue.clues,
        blocked(others),
        clue.lines(grid, (needed if other is arm else other.longest for other in view.arms)),
    )
