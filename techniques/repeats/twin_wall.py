from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.lookahead import pencilled
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.repeats.twins import Spot, Twins, each_spot, near_walls
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import is_undecided, opened, shaded, undecided_in
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import Walls

EXAMPLE = Example("hitori", "1 1 2 3 / 1 2 3 4 / 2 3 4 1 / 3 4 1 2", finds="open: r1c2")


def each_spot_by_walls(board: Board) -> Iterator[Site]:
    for site in each_spot(board):
        yield site._replace(watch=near_walls([site.subject.cell, *site.subject.knock_on]))


@technique(tier=3, needs=(Twins, Apart, Connected), on=each_spot_by_walls, example=EXAMPLE)
def twin_wall(grid: Grid, spot: Spot) -> Iterator[Deduction]:
    """A cell is unshaded if shading it, and the twins of its neighbours, would close a wall.

    Shading a cell keeps its neighbours, so their twins are shaded with it. In a corner or along the border, two
    or three such cells are enough to cut something off; this is what settles twins in a corner.
    """
    if is_undecided(grid[spot.cell]):
        cells = [spot.cell, *undecided_in(grid, spot.knock_on)]
        if len(cells) > 1 and grid.tracker(Walls).would_close(cells):
            yield Deduction(opened([spot.cell]), partial(why, grid, spot, cells))


def why(grid: Grid, spot: Spot, cells: list[int]) -> Reason:
    wall, repeats = grid.tracker(Walls).closed_by(cells), spot.repeats
    twins = [twin for twin in cells[1:] if twin in wall.cells]
    kept = list(dict.fromkeys(spot.knock_on[twin] for twin in twins))
    knock_on = f"keep {listed(map(repeats.label, kept))} and so shade {listed(repeats.cited(twins))}. That would "
    because = f"shading {grid.names[spot.cell]} would {knock_on if twins else ''}close {wall.told(grid)}"
    return Reason(
        Argument(because, lookahead=bool(twins)),
        repeats.cited([*kept, *twins]),
        wall.built(grid),
        wall.witness(grid) | pencilled(grid, shaded(twins)),
    )
