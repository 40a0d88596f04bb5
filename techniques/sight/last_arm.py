from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.sight.arms import Arm, blocked, seen, spelled
from deduce.rules.sight.sight import Sight, each_tight_sight, outlook

EXAMPLE = Example(
    "kurodoko",
    grid=". 5 . . . / . . . . . / . . . . . / . . . . . / . . . . .",
    marks="shaded: r1c4; open: r1c1 r1c3",
    finds="open: r2c2 r3c2; shaded: r4c2",
)


@technique(tier=1, needs=any_form(Sight), on=each_tight_sight, example=EXAMPLE, title="Last direction")
def last_arm(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """When three directions of a clue are settled, the fourth has a known length.

    Take what the clue sees in the settled directions, and itself, from its number. Open that many cells in the
    last direction, and shade the one after them.
    """
    arms, missing, spare = outlook(grid, clue)
    if missing and spare:
        for arm in arms:
            if arm.longest - arm.shortest == missing + spare:
                length = arm.shortest + missing
                marks = arm.reaching(length) + arm.capped(length)
                yield Deduction(marks, partial(why, grid, clue, arm, length))


def why(grid: Grid, clue: Sight, arm: Arm, length: int) -> Reason:
    view = outlook(grid, clue)
    others = view.others(arm)
    if any(other.shortest for other in others):
        sight = spelled(((other, other.shortest) for other in others), *clue.own)
        settled = f"[has|would have] one direction left, and elsewhere [sees|would see] {sight}"
    else:
        settled = "[is|would be] blocked on three sides"
    needs = f"[needs|would need] exactly {counted(length, 'cell')} {arm.towards}"
    return Reason(
        Argument(f"{clue.label} {settled}. It {needs}", gist=f"{clue.label} {needs}"),
        clue.clues,
        seen(others) + blocked(others),
        clue.lines(grid, (length if other is arm else other.shortest for other in view.arms)),
    )
