from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.digits.houses import span
from deduce.rules.growth.patches import Patch, Patches, headed_by, showing
from deduce.rules.growth.room import each_seed
from deduce.rules.growth.shape_counts import Circle
from deduce.rules.shading.cells import open_in, opened

EXAMPLE = Example(
    "diamonds",
    grid="o . . . . / . . . . . / . . . . . / . . . . . / . . . s .",
    marks="shaded: r2c1; open: r1c3 r1c4",
    finds="not 2 3: r1c1",
)


@technique(tier=3, needs=Circle, on=each_seed, example=EXAMPLE)
def growth_spurt(grid: Grid, head: int) -> Iterator[Deduction]:
    """If every way for a circle's region to grow brings several cells at once, the sizes in between are ruled out.

    A cell that touches other unshaded cells brings them along. Find the smallest region that one more cell could
    make: the circle is its present size, or at least that.
    """
    patch = headed_by(grid, head)
    if patch and patch.circles and (liberties := patch.liberties(grid)):
        grown = [grid.tracker(Patches).joined(cell) for cell in liberties]
        size = min(len(joined.cells) for joined in grown)
        if skipped := span(len(patch.cells) + 1, size - 1) & grid[patch.circles[0].cell]:
            yield Deduction([(patch.circles[0].cell, ~skipped)], partial(why, grid, patch, grown, size))


def why(grid: Grid, patch: Patch, grown: list[Patch], size: int) -> Reason:
    circle, ways = patch.circles[0], grid.named(patch.liberties(grid), "or")
    unshaded = open_in(grid, sorted({cell for joined in grown for cell in joined.cells}))
    return Reason(
        f"the region of {circle.label(grid)} [has|would have] {counted(len(patch.cells), 'cell')}, "
        f"and growing through {ways} would give it at least {size}",
        circle.clues,
        [*opened(unshaded), *patch.walls(grid)],
        showing(grid, patch.cells, [cell for cell in unshaded if cell not in patch.cells]),
    )
