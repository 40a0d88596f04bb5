from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.sight.reach import reach_within
from deduce.rules.sight.sight import Sight, each_tight_sight, outlook

EXAMPLE = Example(
    "kurodoko",
    grid=". . 8 . . . . / . . . . . . . / . . . . . . . / . . . . . . . / . . . . . . .",
    finds="open: r1c4",
)


@technique(tier=2, needs=any_form(Sight), on=each_tight_sight, example=EXAMPLE)
def forced_reach(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """When three directions cannot supply a clue's number, the fourth supplies the rest.

    Count the most that the clue could see in three directions, and add one for itself. Whatever is still
    missing must come from the fourth. Large numbers near a border or a shaded cell are the place to look.
    """
    arms, missing, spare = outlook(grid, clue)
    if missing and any(arm.longest - arm.shortest > spare for arm in arms):
        yield from reach_within(grid, clue, {})
