from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import capitalised
from deduce.rules.growth.loop_visits import GrownVisitedOnce, visits_of, with_visit
from deduce.rules.growth.patches import Patch, each_patch_with_loop, headed_by, showing
from deduce.rules.loop.single import OFF, ON
from deduce.rules.shading.cells import named, opened

EXAMPLE = Example(
    "diamonds",
    grid="o . . . / . . . . / . . . . / . . s .",
    marks="shaded: r2c1; off: r1c1",
    finds="open: r1c2",
)


@technique(tier=2, needs=GrownVisitedOnce, on=each_patch_with_loop, example=EXAMPLE)
def last_chance(grid: Grid, head: int) -> Iterator[Deduction]:
    """The loop must visit every region, so a region with one cell left to offer offers that one.

    If the region is walled in and the loop misses all its cells but one, that cell is on the loop. If the loop
    misses every cell so far and there is one way to grow, the region grows that way.
    """
    if not (patch := headed_by(grid, head)):
        return
    off, liberties = with_visit(grid, patch.cells, OFF), patch.liberties(grid)
    left = [cell for cell in patch.cells if cell not in off]
    if len(left) + len(liberties) == 1:
        marks = opened(liberties) + visits_of(grid, left, ON)
        yield Deduction(marks, partial(why, grid, patch, off, "one cell to offer" if left else "one way to grow"))


def why(grid: Grid, patch: Patch, off: list[int], chance: str) -> Reason:
    missed = f"the loop [misses|would miss] {named(grid, off)}. " if off else ""
    return Reason(
        missed + capitalised(f"{patch.label(grid)} [needs|would need] a visit, and [has|would have] only {chance}"),
        premises=[*opened(patch.cells), *patch.walls(grid), *visits_of(grid, off, OFF)],
        witness=showing(grid, patch.cells),
    )
