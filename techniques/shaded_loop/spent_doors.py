from collections.abc import Iterable, Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import GrownVisitedOnce, Wall, loop_of, walls_beside
from deduce.rules.growth.patches import Patch, Patches, each_patch_with_loop, linking, meetings, showing
from deduce.rules.loop.paths import CROSS, LINE
from deduce.rules.loop.single import Loop
from deduce.rules.shading.cells import OPEN, SHADED, named, open_in, shaded, undecided_in

EXAMPLE = Example(
    "diamonds",
    grid=". . . . . / . s . . . / . . . o . / . . . . . / . . . . .",
    marks="shaded: r1c2 r3c2 r3c5; open: r2c4; line: r1c2-r2c2-r3c2 r3c4-r3c5",
    finds="shaded: r2c3",
)


def each_patch_and_wall(board: Board) -> list[Site]:
    """A shaded cell may lie beyond a liberty, where no patch hears of it."""
    around = board.rule(Loop).around
    return [
        site._replace(watch=[*site.watch, (cell, OPEN), *((way, ANY) for way in around[cell])])
        for cell, site in enumerate(each_patch_with_loop(board))
    ]


def liberties_at(grid: Grid, spot: int) -> Iterable[tuple[int, Patch]]:
    """Those of a patch, or those beside a shaded cell that would claim a door, each with the patch that it makes."""
    if grid.masks[spot] != SHADED:
        return meetings(grid, spot, least=1)
    patches, ways = grid.tracker(Patches), [grid.masks[way] for way in loop_of(grid).around[spot]]
    if LINE not in ways and len(ways) - ways.count(CROSS) > 3:
        return ()
    cells = undecided_in(grid, grid.lattice.neighbours[spot])
    return [(cell, patches.joined(cell)) for cell in cells if patches.touching(cell)]


@technique(tier=2, needs=GrownVisitedOnce, on=each_patch_and_wall, example=EXAMPLE)
def spent_doors(grid: Grid, spot: int) -> Iterator[Deduction]:
    """A cell is shaded if unshading it would make a region that the loop must leave for three shaded cells.

    A region has two doors in use. A shaded cell beside it takes one if a line already runs between them, or if it
    has fewer than two other ways in or out. Count those beside the cell and the unshaded groups that it touches.
    """
    for cell, joined in liberties_at(grid, spot):
        if len(claims := [wall for wall in walls_beside(grid, joined) if wall.claim(grid)]) > 2:
            yield Deduction(shaded([cell]), partial(why, grid, cell, joined, claims[:3]))


def why(grid: Grid, cell: int, joined: Patch, claims: list[Wall]) -> Reason:
    walls = [wall.cell for wall in claims]
    inside = [loop_of(grid).beyond(wall.cell, door) for wall in claims for door in wall.doors]
    return Reason(
        Argument(
            f"with {grid.names[cell]} unshaded, one region would need three doors, for the shaded {named(grid, walls)}",
            lookahead=not all(any(grid[door] == LINE for door in wall.doors) for wall in claims),
        ),
        premises=[*(mark for wall in claims for mark in wall.claim(grid)), *linking(grid, joined, inside)],
        witness={
            **showing(grid, open_in(grid, joined.cells), [cell]),
            "nodes": [grid.names[wall] for wall in walls],
            "supposed": [],
        },
    )
