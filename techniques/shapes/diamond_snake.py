from collections.abc import Iterator, Sequence
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import TREES, each_tree, loop_of
from deduce.rules.growth.patches import Patch, headed_by, linking, meetings, showing
from deduce.rules.growth.shape_counts import Circle, Square
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import shaded

EXAMPLE = Example(
    "diamonds",
    grid=". . . . . / . . d . . / . . . . . / . . . . . / s . . o .",
    marks="open: r2c2 r2c4",
    finds="shaded: r1c3",
)


@technique(tier=2, needs=(Circle, Square, *TREES), on=each_tree, example=EXAMPLE)
def diamond_snake(grid: Grid, head: int) -> Iterator[Deduction]:
    """A diamond's region is a snake, which the loop follows from end to end.

    The loop covers the region in one visit, and the region has no 2x2 block or ring that would offer a second way
    round. So a line joins any two of its cells that touch, and no cell of it has three unshaded neighbours.
    """
    if (patch := headed_by(grid, head)) and patch.cells[1:] and (diamond := patch.diamond):
        loop = loop_of(grid)
        inner = [way for cell in patch.cells for way in loop.around[cell] if loop.beyond(cell, way) in patch.cells]
        yield Deduction(
            loop.lines(inner), partial(why, grid, patch, diamond, patch.cells, " and follows it cell by cell")
        )
    neighbours = grid.lattice.neighbours
    for cell, joined in meetings(grid, head, least=1):
        if diamond := joined.diamond:
            for fork in joined.cells:
                if len(arms := [other for other in neighbours[fork] if other in joined.cells]) > 2:
                    rest = f", and unshading {grid.names[cell]} would make it fork at {grid.names[fork]}"
                    yield Deduction(shaded([cell]), partial(why, grid, joined, diamond, [fork, *arms[:3]], rest))


def why(grid: Grid, patch: Patch, diamond: Shape, cells: Sequence[int], rest: str) -> Reason:
    because = f"the loop covers the region of {diamond.label(grid)} in one visit{rest}"
    return Reason(because, diamond.clues, linking(grid, patch, [diamond.cell, *cells]), showing(grid, patch.cells))
