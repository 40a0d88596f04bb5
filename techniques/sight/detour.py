from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason, Why
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.rules.apart import Apart
from deduce.rules.objections import nearby, overfeeds, way_of
from deduce.rules.shading import SHADED, opened, shaded_in, undecided_in
from deduce.rules.sight import Arm, Sight, blocked, each_sight, in_turn, outlook, spelled

EXAMPLE = Example("kurodoko", grid=". . 5 . . / 3 . . . . / . . . . . / . . . . . / . . . . .", finds="open: r1c2")


@technique(tier=4, needs=(Sight, Apart), on=each_sight, example=EXAMPLE)
def detour(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A large clue cannot be cut short if making up for it would show another clue too much.

    Shading a cell in a large clue's line sends the clue further in its other directions, and opens the shaded
    cell's own neighbours as well. Look for a small clue that would see both lots of open cells.
    """
    for near in nearby(grid, clue):
        arms, _, spare = outlook(grid, near)
        widest = sorted(arm.longest - arm.shortest for arm in arms)
        for arm in arms:
            for stop in bits(arm.stops ^ 1 << arm.longest):
                if 0 <= (left := spare - arm.longest + stop) < widest[-1]:
                    needs = [
                        (other, other.longest - left)
                        for other in arms
                        if other is not arm and other.longest - left > other.shortest
                    ]
                    opens = undecided_in(grid, (cell for other, needed in needs for cell in other.cells[:needed]))
                    cap = arm.cells[stop]
                    if opens and (objection := overfeeds(grid, way_of(grid, near, (cap, SHADED), [], opens))):
                        yield Deduction(opened([cap]), partial(why, grid, near, arm, cap, needs, objection))


def why(grid: Grid, clue: Sight, arm: Arm, cap: int, needs: list[tuple[Arm, int]], objection: Why) -> Reason:
    reached = dict(needs)
    view, overfed = outlook(grid, clue), objection()
    sent = Reason(
        f"{shaded_in(grid, [cap])} would leave {clue.label} needing at least {spelled(needs)}",
        clue.clues,
        blocked(view.others(arm)),
        clue.lines(grid, (reached.get(other, 0) for other in view.arms)),
    )
    return in_turn(sent, overfed._replace(because=f"that {overfed.because}"))
