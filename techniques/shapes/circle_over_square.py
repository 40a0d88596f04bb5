from collections.abc import Callable, Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import capitalised, listed
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, each_patch, headed_by, linking, meetings, showing, spanning
from deduce.rules.growth.shape_counts import Circle, Square
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import shaded

EXAMPLE = Example("diamonds", grid=". . . . / . o s . / . . . . / o . . .", marks="2 3: r2c2", finds="1 2: r2c3")


@technique(tier=2, needs=(Circle, Square, DistinctInRegions), on=each_patch, example=EXAMPLE)
def circle_over_square(grid: Grid, head: int) -> Iterator[Deduction]:
    """A square is smaller than a circle in the same region.

    The square counts some of the cells that the circle counts, and the two digits must differ. So each limits the
    other, and a square that cannot be the smaller one stays out of the circle's region.
    """
    if (patch := headed_by(grid, head)) and (pair := pair_in(patch)):
        circle, square = pair
        least, most = square.bounds(grid)[0], circle.bounds(grid)[1]
        yield Deduction(circle.at_least(least + 1), partial(why, grid, patch, [square.floor]))
        yield Deduction(square.at_most(most - 1), partial(why, grid, patch, [circle.ceiling]))
    for cell, joined in meetings(grid, head):
        if (pair := pair_in(joined)) and pair[1].bounds(grid)[0] >= pair[0].bounds(grid)[1]:
            yield Deduction(shaded([cell]), partial(why, grid, joined, [pair[1].floor, pair[0].ceiling], cell))


def pair_in(patch: Patch) -> tuple[Shape, Shape] | None:
    return (patch.circles[0], patch.squares[0]) if patch.circles and patch.squares and not patch.diamond else None


def why(grid: Grid, patch: Patch, bounds: list[Callable[[Grid], Reason]], joining: int | None = None) -> Reason:
    circle, square = patch.circles[0], patch.squares[0]
    cells = [circle.cell, square.cell]
    reasons = [bound(grid) for bound in bounds]
    start = "" if joining is None else f"with {grid.names[joining]} unshaded, "
    verb = "[must|would have to]" if joining is None else "would have to"
    return Reason(
        f"{start}{square.label(grid)} {verb} be smaller than {circle.label(grid)}, in the same region. "
        + capitalised(listed(reason.because for reason in reasons)),
        circle.clues + square.clues,
        [*linking(grid, patch, cells), *(premise for reason in reasons for premise in reason.premises)],
        showing(grid, spanning(grid, patch, cells)),
    )
