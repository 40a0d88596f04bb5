from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason, Why
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import SHADED, opened, shaded_in, undecided_in
from deduce.rules.sight.arms import Arm, blocked, in_turn, spelled
from deduce.rules.sight.clue import Sight, each_sight, outlook
from deduce.rules.sight.objections import Way, around, led_by, overfeeds

EXAMPLE = Example("kurodoko", grid=". . 5 . . / 3 . . . . / . . . . . / . . . . . / . . . . .", finds="open: r1c2")


@technique(tier=4, needs=(Sight, Apart), on=each_sight, example=EXAMPLE)
def detour(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A large clue cannot be cut short if making up for it would show another clue too much.

    Shading a cell in a large clue's line sends the clue further in its other directions, and opens the shaded
    cell's own neighbours as well. Look for a small clue that would see both lots of open cells.
    """
    yield from around(grid, clue, detours)


def detours(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    view = outlook(grid, clue)
    for arm in view.arms:
        for stop in bits(arm.stops ^ 1 << arm.longest):
            spare = view.spare - arm.longest + stop
            needs = [
                (other, other.longest - spare) for other in view.others(arm) if other.longest - spare > other.shortest
            ]
            if not needs:
                break
            cap = arm.cells[stop]
            opens = undecided_in(grid, (cell for other, needed in needs for cell in other.cells[:needed]))
            if spare >= 0 and (objection := overfeeds(grid, Way(grid, clue, (cap, SHADED), [], opens))):
                yield Deduction(opened([cap]), partial(why, grid, clue, arm, cap, needs, objection))


def why(grid: Grid, clue: Sight, arm: Arm, cap: int, needs: list[tuple[Arm, int]], objection: Why) -> Reason:
    reached = dict(needs)
    view = outlook(grid, clue)
    sent = Reason(
        f"{shaded_in(grid, [cap])} would leave {clue.label} needing at least {spelled(needs)}",
        clue.clues,
        blocked(view.others(arm)),
        clue.lines(grid, (reached.get(other, 0) for other in view.arms)),
    )
    return in_turn(sent, led_by("that", objection()))
