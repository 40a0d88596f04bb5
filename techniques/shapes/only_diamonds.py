from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import visits_of, with_visit
from deduce.rules.growth.patches import Patches
from deduce.rules.growth.room import Isolation, each_remote_cell, isolation
from deduce.rules.growth.shape_counts import Circle, Square
from deduce.rules.loop.covering import ThroughShaded
from deduce.rules.loop.single import OFF, ON
from deduce.rules.shading.cells import SHADED

EXAMPLE = Example(
    "diamonds", grid=". . d . . / . . . . . / d . . . . / . . . . . / . . . s .", marks="shaded: r2c2", finds="on: r1c1"
)


@technique(tier=3, needs=(Circle, Square, ThroughShaded), on=each_remote_cell, example=EXAMPLE)
def only_diamonds(grid: Grid, cell: int) -> Iterator[Deduction]:
    """A cell that can reach no shape but a diamond is on the loop.

    If it is shaded the loop passes through it. If not, it is in a diamond's region, and the loop covers all of that.
    """
    if grid.masks[cell] == SHADED or not with_visit(grid, [cell], ON | OFF):
        return
    patch = grid.tracker(Patches).at[cell]
    if not (patch and patch.seeds) and (found := isolation(grid, [cell], shun_diamonds=True)) and found.diamonds:
        yield Deduction(visits_of(grid, [cell], ON), partial(why, grid, cell, found))


def why(grid: Grid, cell: int, found: Isolation) -> Reason:
    reason = found.reason(grid, f"a region through {grid.names[cell]}")
    return reason._replace(because=f"{reason.because}. The loop takes such a region whole, and every shaded cell")
