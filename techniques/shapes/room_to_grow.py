from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.digits.houses import span
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, Patches, headed_by, showing
from deduce.rules.growth.room import Room, each_seed, room
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import open_in, opened

EXAMPLE = Example(
    "diamonds", grid="o . . . / . . . . / . . . . / . . s .", marks="shaded: r2c2 r3c1 r1c3", finds="1 2 3: r1c1"
)


@technique(tier=2, needs=(Shape, DistinctInRegions), on=each_seed, example=EXAMPLE, formerly=("growth-spurt",))
def room_to_grow(grid: Grid, head: int) -> Iterator[Deduction]:
    """A shape's digit is at most the number of cells that its region has room for.

    Count the cells of the pocket that the shape is in, unshaded or undecided. Leave out any that would join it to a
    second circle or a second square. A square counts only some of its region's cells, so the limit holds for it too.
    And if every way to grow brings several cells at once, a circle skips the sizes in between.
    """
    if (patch := headed_by(grid, head)) and (shapes := patch.circles or patch.squares):
        shape = shapes[0]
        if pocket := room(grid, patch, shape.bounds(grid)[1]):
            yield Deduction(shape.at_most(len(pocket.cells)), partial(why, grid, shape, patch, pocket))
    if patch and patch.circles and (liberties := patch.liberties(grid)):
        grown = [grid.tracker(Patches).joined(cell) for cell in liberties]
        size = min(len(joined.cells) for joined in grown)
        if skipped := span(len(patch.cells) + 1, size - 1) & grid[patch.circles[0].cell]:
            yield Deduction([(patch.circles[0].cell, ~skipped)], partial(why_spurt, grid, patch, grown, size))


def why(grid: Grid, shape: Shape, patch: Patch, pocket: Room) -> Reason:
    gist = f"{shape.label(grid)} [has|would have] room for only {counted(len(pocket.cells), 'cell')}"
    proviso = pocket.proviso(grid)
    return Reason(
        Argument(gist + proviso, gist=gist + " clear of other shapes" * bool(proviso)),
        [*shape.clues, *pocket.clues(patch)],
        pocket.premises(grid, patch),
        showing(grid, pocket.cells),
    )


def why_spurt(grid: Grid, patch: Patch, grown: list[Patch], size: int) -> Reason:
    circle, ways = patch.circles[0], grid.named(patch.liberties(grid), "or")
    unshaded = open_in(grid, sorted({cell for joined in grown for cell in joined.cells}))
    return Reason(
        f"{circle.label(grid)} [has|would have] {counted(len(patch.cells), 'cell')}, "
        f"and growing through {ways} would give it at least {size}",
        circle.clues,
        [*opened(unshaded), *patch.walls(grid)],
        showing(grid, patch.cells, [cell for cell in unshaded if cell not in patch.cells]),
    )
