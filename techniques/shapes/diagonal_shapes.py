from collections.abc import Iterator
from functools import partial
from itertools import combinations

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import showing
from deduce.rules.growth.shape_counts import Circle, Square
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import shaded

EXAMPLE = Example("diamonds", grid=". . . . / . d . . / . . o . / s . . .", finds="shaded: r2c3 r3c2")


def each_diagonal_pair(board: Board) -> list[Site]:
    pairs = {
        (one.cell, other.cell): (one, other)
        for kind in (Circle, Square)
        for one, other in combinations(board.rules_of(kind), 2)
        if other.cell in board.lattice.diagonals[one.cell]
    }
    return [Site(pair, pair[0].place, ()) for pair in pairs.values()]


@technique(tier=1, needs=(Shape, DistinctInRegions), on=each_diagonal_pair, example=EXAMPLE)
def diagonal_shapes(grid: Grid, pair: tuple[Shape, Shape]) -> Iterator[Deduction]:
    """Two circles or two squares that touch at a corner have shaded cells between them.

    Either of the other two cells of their 2x2 block would put them in one region, where they would count the same
    thing and repeat a digit. A diamond counts as both. This needs no marks, so it is a good way to start.
    """
    one, other = pair
    neighbours = grid.lattice.neighbours
    between = [cell for cell in neighbours[one.cell] if cell in neighbours[other.cell]]
    because = f"{one.label(grid)} and {other.label(grid)} would repeat a digit if they shared a region"
    yield Deduction(
        shaded(between), partial(Reason, because, one.clues + other.clues, (), showing(grid, [one.cell, other.cell]))
    )
