from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import SHADED, fence, named, opened, shaded
from deduce.rules.shading.connected import Connected

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . . / . . . . . / . . . . . / . . . . ?",
    marks="shaded: r1c2 r1c4; open: r1c1 r1c3 r1c5 r2c2 r2c4",
    finds="open: r2c3",
)

POCKET = 4
"""A larger area is not taken in at a glance: it is seen by its wall."""


def each_cell(board: Board) -> list[Site]:
    return [Site(cell, place, ((cell, ANY),)) for cell, place in enumerate(board.lattice.places)]


@technique(tier=1, needs=Connected, on=each_cell, example=EXAMPLE)
def only_exit(grid: Grid, cell: int) -> Iterator[Deduction]:
    """A pocket of open cells with one way out must use it.

    The open cells all join up. When shaded cells and the border hem in a few of them, leaving one undecided
    neighbour, that neighbour is open. Look along the border and in the corners after each cell that you shade.
    """
    masks = grid.masks
    for start in grid.lattice.neighbours[cell] if masks[cell] == SHADED else (cell,):
        if not masks[start] & SHADED and (found := pocket_at(grid, start)):
            pocket, way_out = found
            if (facts := others_outside(grid, pocket, way_out)) is not None:
                yield Deduction(opened([way_out]), partial(why, grid, sorted(pocket), way_out, facts))


def pocket_at(grid: Grid, start: int) -> tuple[list[int], int] | None:
    """The open cells joined to `start` and their way out, if they are few and have just one."""
    masks, neighbours = grid.masks, grid.lattice.neighbours
    pocket, way_out = [start], None
    for cell in pocket:
        for other in neighbours[cell]:
            if not masks[other] & SHADED:
                if other not in pocket:
                    pocket.append(other)
            elif masks[other] != SHADED:
                if way_out not in (None, other):
                    return None
                way_out = other
        if len(pocket) > POCKET:
            return None
    return None if way_out is None else (pocket, way_out)


def others_outside(grid: Grid, pocket: list[int], way_out: int) -> list[Mark] | None:
    """What shows that there are open cells on both sides of the exit, or None if nothing does."""
    beyond = set(grid.lattice.neighbours[way_out]).difference(pocket)
    if beyond and grid.board.has(Apart):
        return []  # Shading the exit would itself open its neighbours.
    outside = next((cell for cell in grid.lattice.cells if not grid[cell] & SHADED and cell not in pocket), None)
    return None if outside is None else opened([pocket[0], outside])


def why(grid: Grid, pocket: list[int], way_out: int, facts: list[Mark]) -> Reason:
    hemmed_in_by = [cell for cell in fence(grid.lattice, pocket) if cell != way_out]
    return Reason(
        f"{'the pocket of ' if pocket[1:] else ''}{named(grid, pocket)} [has|would have] only one way out",
        premises=[*shaded(hemmed_in_by), *facts],
        witness={"area": [grid.names[cell] for cell in pocket]},
    )
