from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, headed_by, showing
from deduce.rules.growth.room import Room, each_seed, room
from deduce.rules.growth.shapes import Shape

EXAMPLE = Example(
    "diamonds", grid="o . . . / . . . . / . . . . / . . s .", marks="shaded: r2c2 r3c1 r1c3", finds="1 2 3: r1c1"
)


@technique(tier=2, needs=(Shape, DistinctInRegions), on=each_seed, example=EXAMPLE)
def room_to_grow(grid: Grid, head: int) -> Iterator[Deduction]:
    """A shape's digit is at most the number of cells that its region has room for.

    Count the cells of the pocket that the shape is in, unshaded or undecided. Leave out any that would join it to a
    second circle or a second square. A square counts only some of its region's cells, so the limit holds for it too.
    """
    if (patch := headed_by(grid, head)) and (shapes := patch.circles or patch.squares):
        shape = shapes[0]
        if pocket := room(grid, patch, shape.bounds(grid)[1]):
            yield Deduction(shape.at_most(len(pocket.cells)), partial(why, grid, shape, patch, pocket))


def why(grid: Grid, shape: Shape, patch: Patch, pocket: Room) -> Reason:
    return Reason(
        f"the region of {shape.label(grid)} [has|would have] "
        f"room for only {counted(len(pocket.cells), 'cell')}{pocket.proviso(grid)}",
        [*shape.clues, *pocket.clues(patch)],
        pocket.premises(grid, patch),
        showing(grid, pocket.cells),
    )
