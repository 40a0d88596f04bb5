from collections.abc import Iterator, Sequence
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.sight.arms import Arm, blocked, spelled
from deduce.rules.sight.sight import Sight, each_tight_sight, outlook

EXAMPLE = Example(
    "kurodoko",
    grid="6 . . . . / . . . . . / . . . . . / . . . . .",
    marks="shaded: r1c4",
    finds="open: r1c2 r1c3 r2c1 r3c1 r4c1",
)


@technique(tier=1, needs=any_form(Sight), on=each_tight_sight, example=EXAMPLE)
def full_reach(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A clue with just enough cells in reach sees them all.

    Count every cell that the clue could still see, up to a shaded cell or the border, and add one for itself.
    If that only just makes its number, all of them are open.
    """
    arms, missing, spare = outlook(grid, clue)
    if missing and not spare:
        yield Deduction(
            sorted(mark for arm in arms for mark in arm.reaching(arm.longest)), partial(why, grid, clue, arms)
        )


def why(grid: Grid, clue: Sight, arms: Sequence[Arm]) -> Reason:
    room = spelled(((arm, arm.longest) for arm in arms), *clue.own)
    gist = f"{clue.label} [needs|would need] every cell in its reach"
    return Reason(
        Argument(f"{gist}: {room}", gist=gist),
        clue.clues,
        blocked(arms),
        clue.lines(grid, (arm.longest for arm in arms)),
    )
