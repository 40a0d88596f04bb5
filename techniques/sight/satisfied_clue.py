from collections.abc import Iterator, Sequence
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.shading.colours import coloured
from deduce.rules.sight.arms import Arm, seen, spelled
from deduce.rules.sight.sight import Sight, each_tight_sight, outlook

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . . / . . . . . / . . 4 . . / . . . . . / . . . . .",
    marks="open: r2c3 r3c4 r3c5",
    finds="shaded: r1c3 r3c2 r4c3",
)


@technique(tier=1, needs=any_form(Sight), on=each_tight_sight, example=EXAMPLE)
def satisfied_clue(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A clue that already sees its number is blocked in every direction.

    Count the open cells that the clue sees, itself included. If they make its number, one more would be too
    many, so shade the first undecided cell in each direction.
    """
    arms, missing, spare = outlook(grid, clue)
    if spare and not missing:
        caps = [arm.cells[arm.shortest] for arm in arms if not arm.is_closed]
        yield Deduction(coloured(sorted(caps), ~clue.colour), partial(why, grid, clue, arms))


def why(grid: Grid, clue: Sight, arms: Sequence[Arm]) -> Reason:
    sight = spelled(((arm, arm.shortest) for arm in arms), *clue.own) or "nothing"
    gist = f"{clue.label} [is|would be] complete"
    return Reason(
        Argument(f"{gist}: it [sees|would see] {sight}", gist=gist),
        clue.clues,
        seen(arms),
        clue.lines(grid, (arm.shortest for arm in arms)),
    )
