from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL
from deduce.core.technique import Example, technique
from deduce.rules.digits.cipher import Lettered, each_twin
from deduce.rules.digits.houses import Distinct
from deduce.rules.shading.blocks import NoShadedBlock, blocks_at
from deduce.rules.shading.cells import SHADED, is_undecided, opened, shaded


def each_close_twin(board: Board) -> list[Site]:
    """Twins whose blocks overlap, woken when a cell of those is shaded."""
    blocks, sites = blocks_at(board.lattice), []
    for site in each_twin(board):
        one, other = ({cell for block in blocks[clue.cell] for cell in block} for clue in site.subject[1:])
        if one & other:
            sites.append(site._replace(watch=[(cell, PENCIL) for cell in one | other]))
    return sites


EXAMPLE = Example(
    "diamonds",
    grid=". . o . . / . A . A . / . . . . . / . . s . . / . . . . s",
    marks="shaded: r3c2 r2c3 r3c4",
    finds="unshaded: r3c3",
)


@technique(tier=3, needs=(Lettered, NoShadedBlock), on=each_close_twin, example=EXAMPLE)
def letter_pair(grid: Grid, twins: tuple[Distinct, Lettered, Lettered]) -> Iterator[Deduction]:
    """Of two cells in a line with the same letter one is shaded, so a cell that would unshade both is unshaded.

    Look for a cell that shares a half-shaded 2x2 block with each of the two. Shading it would leave each lettered
    cell to break its block, and the line would hold their digit twice.
    """
    line, one, other = twins
    if is_undecided(grid.masks[one.cell]) and is_undecided(grid.masks[other.cell]):
        second = sharing_a_block(grid, other.cell)
        for cell, walls in sharing_a_block(grid, one.cell).items():
            if cell in second:
                yield Deduction(opened([cell]), partial(why, grid, line, (one, other), cell, walls + second[cell]))


def sharing_a_block(grid: Grid, lettered: int) -> dict[int, list[int]]:
    """Each cell that is alone with this one in a block that is otherwise shaded, with the shaded cells."""
    found = {}
    for block in blocks_at(grid.lattice)[lettered]:
        if len(walls := [cell for cell in block if grid[cell] == SHADED]) == 2:
            found[next(cell for cell in block if cell != lettered and cell not in walls)] = walls
    return found


def why(grid: Grid, line: Distinct, twins: tuple[Lettered, Lettered], cell: int, walls: list[int]) -> Reason:
    cells = [clue.cell for clue in twins]
    return Reason(
        f"one of the {grid.names[twins[0].letter]}s in {grid.named(cells)} [is|would be] shaded, as they share "
        f"{line.name}. With either, shading {grid.names[cell]} would complete a shaded 2x2 block",
        [name for clue in twins for name in clue.clues],
        shaded(walls),
        {"area": [grid.names[other] for other in cells], "other": [grid.names[wall] for wall in walls]},
    )
