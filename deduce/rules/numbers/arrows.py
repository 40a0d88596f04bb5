"""An *arrow* is a count of shaded cells along a row or a column, where the other cells are on the loop."""

from deduce.core.board import Board
from deduce.core.grid import Grid, view
from deduce.rules.loop.shade_or_loop import ShadeOrLoop
from deduce.rules.numbers.count import Count
from deduce.rules.shading.cells import SHADED


def arrows_of(board: Board) -> dict[Count, int]:
    """Each with the step from one of its cells to the next."""
    found = {}
    for count in board.rules_of(Count) if board.has(ShadeOrLoop) else ():
        cells = sorted(count.variables)
        if count.mask == SHADED and cells[1:] and cells[-1] in board.lattice.cells:
            rows, cols = (set(axis) for axis in zip(*(board.places[cell] for cell in cells), strict=True))
            if len(rows) == 1 or len(cols) == 1:
                found[count] = 1 if len(rows) == 1 else board.lattice.cols
    return found


@view(lambda _: ())
def arrows_on(grid: Grid, _: None) -> dict[Count, int]:
    return arrows_of(grid.board)
