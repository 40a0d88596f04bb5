from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.shading.colours import coloured
from deduce.rules.sight.arms import Arm, seen
from deduce.rules.sight.sight import Sight, each_tight_sight, outlook

EXAMPLE = Example(
    "kurodoko",
    grid="3 . . . . / . . . . . / . . . . . / . . . . .",
    marks="open: r1c3 r1c4",
    finds="shaded: r1c2",
)


@technique(tier=2, needs=any_form(Sight), on=each_tight_sight, example=EXAMPLE)
def overreach(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A cell is shaded if opening it would show a clue too much.

    Look at the first undecided cell in each direction. Opening it also shows the clue every open cell straight
    behind it. If that takes the clue past its number, the cell is shaded.
    """
    arms, missing, _ = outlook(grid, clue)
    for arm in arms:
        if 0 < missing < arm.longest - arm.shortest and arm.gain > missing:
            yield Deduction(arm.capped(arm.shortest), partial(why, grid, clue, arm))


def why(grid: Grid, clue: Sight, arm: Arm) -> Reason:
    arms = outlook(grid, clue).arms
    lengths = [other.shortest + (arm.gain if other is arm else 0) for other in arms]
    gap, last = grid.names[arm.cells[arm.shortest]], grid.names[arm.behind(arm.shortest)[-1]]
    whole = (
        f"{clue.label} would overreach through {gap}: it would see on to {last}, "
        f"which makes {1 + sum(lengths)} cells in all"
    )
    return Reason(
        Argument(whole, gist=f"{clue.label} [must|would have to] stop short of open cells that would show it too much"),
        clue.clues,
        seen(arms) + coloured(arm.behind(arm.shortest), clue.colour),
        clue.lines(grid, lengths),
    )
