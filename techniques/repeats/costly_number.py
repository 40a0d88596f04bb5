from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.lookahead import pencilled
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.repeats.twins import Repeats, Twins, near_walls
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import is_undecided, shaded, undecided_in
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import Walls

EXAMPLE = Example("hitori", "2 1 3 4 / 1 1 4 3 / 3 4 2 5 / 4 3 5 2", finds="shaded: r2c2")


def each_number_with_many_twins(board: Board) -> Iterator[Site]:
    repeats = Repeats(board)
    for cell, twins in repeats.twins.items():
        if len(twins) > 1:
            yield Site((repeats, cell), board.places[cell], near_walls(twins))


@technique(tier=3, needs=(Twins, Apart, Connected), on=each_number_with_many_twins, example=EXAMPLE, lookahead=True)
def costly_number(grid: Grid, subject: tuple[Repeats, int]) -> Iterator[Deduction]:
    """A number is shaded if its twins, shaded together, would close a wall.

    Keeping a number shades all its twins at once. Look at numbers with a twin in both their row and their column,
    above all near the border.
    """
    repeats, cell = subject
    twins = undecided_in(grid, repeats.twins[cell])
    if is_undecided(grid[cell]) and len(twins) > 1 and grid.tracker(Walls).would_close(twins):
        yield Deduction(shaded([cell]), partial(why, grid, repeats, cell, twins))


def why(grid: Grid, repeats: Repeats, cell: int, twins: list[int]) -> Reason:
    wall = grid.tracker(Walls).closed_by(twins)
    used = repeats.cited(twin for twin in twins if twin in wall.cells)
    because = f"keeping {repeats.label(cell)} would shade {listed(used)}, closing {wall.told(grid)}"
    return Reason(
        because,
        [grid.names[cell], *used],
        wall.built(grid),
        wall.witness(grid) | pencilled(grid, shaded(t for t in twins if t in wall.cells)),
    )
