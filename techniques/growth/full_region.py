from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import Growing
from deduce.rules.growth.patches import LARGEST, Patch, continued, each_patch, headed_by, showing
from deduce.rules.shading.cells import named, opened, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . o . . / . . . . / . . s .",
    marks="2: r2c2; open: r2c3",
    finds="shaded: r1c2 r2c1 r2c4 r3c3",
)


@technique(tier=1, needs=Growing, on=each_patch, example=EXAMPLE)
def full_region(grid: Grid, head: int) -> Iterator[Deduction]:
    """A region with as many cells as its circle allows is walled in.

    Count the unshaded cells joined to a circle or a diamond. When they reach the largest digit that it can hold,
    shade every cell beside them. A region without a circle is full at nine cells.
    """
    patch = headed_by(grid, head)
    if patch and len(patch.cells) == patch.most(grid) and (liberties := patch.liberties(grid)):
        yield Deduction(shaded(liberties), partial(why, grid, patch))


def why(grid: Grid, patch: Patch) -> Reason:
    region = patch.label(grid) if len(patch.cells) == LARGEST else "its region"
    rest = f", and {region} [has|would have] {named(grid, patch.cells)}"
    return continued(
        patch.ceiling(grid), rest if patch.cells[1:] else ", its own", opened(patch.cells), showing(grid, patch.cells)
    )
