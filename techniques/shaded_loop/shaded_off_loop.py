from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.avoiding import AvoidsShaded
from deduce.rules.loop.single import OFF, ON
from deduce.rules.shading.cells import OPEN, SHADED, shaded_noun

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . / . . . . / . . . . / . . . .",
    rules=("loop-through-open",),
    marks="shaded: r1c1",
    finds="off: r1c1",
)


def each_cell(board: Board) -> list[Site]:
    return board.rule(AvoidsShaded).checks()


@technique(tier=1, needs=AvoidsShaded, on=each_cell, example=EXAMPLE, title="Shaded off the loop", bookkeeping=True)
def shaded_off_loop(grid: Grid, site: tuple[int, int]) -> Iterator[Deduction]:
    """A shaded cell is off the loop, and a cell that the loop visits is open.

    Where the loop may not enter shaded cells, each one that you shade is an obstacle, and each line that you draw
    opens its cells.
    """
    cell, visit = site
    because = f"the loop never enters a {shaded_noun(grid.board)}"
    if grid[cell] == SHADED:
        yield Deduction([(visit, OFF)], partial(Reason, because, (), [cell]))
    elif grid[visit] == ON:
        yield Deduction([(cell, OPEN)], partial(Reason, because, (), [visit]))
