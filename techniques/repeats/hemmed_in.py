from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.lookahead import pencilled
from deduce.core.technique import Example, technique
from deduce.rules.repeats.twins import Repeats, Twins
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import OPEN, SHADED, opened, shaded, undecided_in
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import Walls

EXAMPLE = Example("hitori", "1 2 3 4 / 2 3 4 1 / 3 5 5 2 / 4 6 6 3", finds="open: r3c1")


def whole_grid(board: Board) -> list[Site]:
    return [Site(Repeats(board), None, [(cell, OPEN) for cell in board.lattice.cells])]


@technique(tier=4, needs=(Twins, Apart, Connected), on=whole_grid, example=EXAMPLE, lookahead=True)
def hemmed_in(grid: Grid, repeats: Repeats) -> Iterator[Deduction]:
    """A cell is unshaded if it would hem in a neighbour whose last way out cannot be kept.

    Look for a cell with two ways out. Shading one keeps the other, and so shades that number's twin. If the twin
    would then close a wall, or touch the twin of a neighbour of the shaded cell, the first way out stays open.
    """
    if min(grid.lattice.rows, grid.lattice.cols) == 1:
        return  # In a single line, the hemmed-in cell may be the only one left unshaded.
    neighbours, walls = grid.lattice.neighbours, grid.tracker(Walls)
    for pocket in grid.lattice.cells:
        ways = [cell for cell in neighbours[pocket] if grid[cell] != SHADED]
        if grid[pocket] == SHADED or len(ways) != 2 or undecided_in(grid, ways) != ways:
            continue
        for cell, way_out in (ways, ways[::-1]):
            beside = {twin: kept for kept in neighbours[cell] for twin in repeats.twins.get(kept, ()) if twin != cell}
            for twin in undecided_in(grid, (twin for twin in repeats.twins.get(way_out, ()) if twin != cell)):
                touched = [other for other in neighbours[twin] if other in beside]
                if touched or walls.would_close([cell, twin]):
                    pair = (beside[touched[0]], touched[0]) if touched else None
                    yield Deduction(opened([cell]), partial(why, grid, repeats, cell, pocket, (way_out, twin), pair))


def why(
    grid: Grid, repeats: Repeats, cell: int, pocket: int, way: tuple[int, int], touched: tuple[int, int] | None
) -> Reason:
    (way_out, twin), names = way, grid.names
    sides = shaded(other for other in grid.lattice.neighbours[pocket] if grid[other] == SHADED)
    because = (
        f"shading {names[cell]} would leave {names[pocket]} only one way out, "
        f"keeping {repeats.label(way_out)} and so shading {names[twin]}"
    )
    if touched:
        because += f". It would also keep {repeats.label(touched[0])} and so shade {names[touched[1]]}, right beside it"
        return Reason(because, repeats.cited([*way, *touched]), sides, pencilled(grid, shaded([twin, touched[1]])))
    wall = grid.tracker(Walls).closed_by([cell, twin])
    because += f". That would close {wall.told(grid)}"
    return Reason(
        because, repeats.cited(way), [*sides, *wall.built(grid)], wall.witness(grid) | pencilled(grid, shaded([twin]))
    )
