from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import TREES
from deduce.rules.growth.patches import showing
from deduce.rules.shading.cells import SHADED, named, open_in, opened, shaded

EXAMPLE = Example("diamonds", grid=". o . . / . . . . / . . . . / . . s .", marks="open: r2c2", finds="shaded: r2c1")


def each_corner(board: Board) -> list[Site]:
    """A corner of the grid with the other three cells of its block, in any grid that has a second block."""
    lattice = board.lattice
    corners = [cell for cell in lattice.cells if len(lattice.neighbours[cell]) == 2 and lattice.diagonals[cell]]
    around = {cell: (*lattice.neighbours[cell], *lattice.diagonals[cell]) for cell in corners if len(lattice.cells) > 4}
    return [
        Site((cell, three), board.places[cell], [(other, SHADED) for other in three]) for cell, three in around.items()
    ]


@technique(tier=3, needs=TREES, on=each_corner, example=EXAMPLE)
def corner_block(grid: Grid, site: tuple[int, tuple[int, ...]]) -> Iterator[Deduction]:
    """The three cells round a corner of the grid are never all unshaded.

    The corner would have to be shaded, to break up the 2x2 block. The loop could then collect it only by both doors
    of the region round it, and would close before it had visited any other shaded cell.
    """
    corner, three = site
    if len(unshaded := open_in(grid, three)) == 2:
        third = sum(three) - sum(unshaded)
        because = (
            f"unshading {grid.names[third]} as well as {named(grid, unshaded)} would make the corner "
            f"{grid.names[corner]} shaded, and the loop could reach it only from one region and back"
        )
        yield Deduction(shaded([third]), partial(Reason, because, (), opened(unshaded), showing(grid, three, [corner])))
