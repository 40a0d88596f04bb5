from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.growth.growing import Growing
from deduce.rules.growth.patches import LARGEST, Patch, continued, each_patch, headed_by, meetings, oversized, showing
from deduce.rules.shading.cells import opened, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . o . . / . . . . / . . s .",
    marks="2: r2c2; open: r2c3",
    finds="shaded: r1c2 r2c1 r2c4 r3c3",
)


@technique(tier=1, needs=Growing, on=each_patch, example=EXAMPLE, formerly=("too-big-to-join",))
def full_region(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell is shaded if unshading it would give a region more cells than its circle allows.

    Count the unshaded cells joined to a circle or a diamond. When they reach the largest digit that it can hold,
    shade every cell beside them. A region without a circle is full at nine cells. Before that, a cell between
    two groups of unshaded cells is shaded if it and they would be too many together.
    """
    patch = headed_by(grid, head)
    if patch and len(patch.cells) == patch.most(grid) and (liberties := patch.liberties(grid)):
        yield Deduction(shaded(liberties), partial(why, grid, patch))
    for cell, joined in meetings(grid, head):
        if len(joined.cells) > joined.most(grid):
            yield Deduction(shaded([cell]), partial(oversized, grid, joined, f"unshading {grid.names[cell]} would"))


def why(grid: Grid, patch: Patch) -> Reason:
    size = len(patch.cells)
    owner = patch.label(grid) if size == LARGEST else min(patch.circles, key=lambda it: it.bounds(grid)[1]).label(grid)
    gist = f"{owner} [has|would have] its {counted(size, 'cell')}"
    rest = f", and {owner} [has|would have] them" if size == LARGEST else ", and [has|would have] them"
    return continued(
        patch.ceiling(grid), rest if size > 1 else ", its own", opened(patch.cells), showing(grid, patch.cells), gist
    )
