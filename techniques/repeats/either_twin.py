from collections.abc import Iterator
from functools import partial
from itertools import product

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.lookahead import pencilled
from deduce.core.technique import Example, technique
from deduce.rules.repeats.twins import Twins
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import OPEN, opened, shaded, undecided_in
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import Walls

EXAMPLE = Example("hitori", "1 2 3 4 / 5 5 1 2 / 2 3 4 1 / 3 4 2 5", finds="open: r1c2")


NEAR = 2


def all_pairs(board: Board) -> list[Site]:
    return [Site(board.rules_of(Twins), None, [(cell, OPEN) for cell in board.lattice.cells])]


@technique(tier=4, needs=(Twins, Apart, Connected), on=all_pairs, example=EXAMPLE, lookahead=True)
def either_twin(grid: Grid, pairs: list[Twins]) -> Iterator[Deduction]:
    """A cell is unshaded if it would close a wall with whichever of two twins is shaded.

    One of the twins must be shaded. Try the cells near them: if a shaded cell there would touch one twin,
    or close a wall with it, and do the same with the other, then neither twin could go.
    """
    walls, neighbours = grid.tracker(Walls), grid.lattice.neighbours
    for twins in pairs:
        if len(undecided_in(grid, twins.pair)) == 2:
            for cell in undecided_in(grid, around(grid, twins)):
                if all(twin in neighbours[cell] or walls.would_close([cell, twin]) for twin in twins.pair):
                    yield Deduction(opened([cell]), partial(why, grid, twins, cell))


def around(grid: Grid, twins: Twins) -> list[int]:
    offsets = list(product(range(-NEAR, NEAR + 1), repeat=2))
    near = {grid.lattice.shift(twin, *offset) for twin in twins.pair for offset in offsets}
    return sorted(cell for cell in near if cell is not None and cell not in twins.pair)


def why(grid: Grid, twins: Twins, cell: int) -> Reason:
    shading = f"shading {grid.names[cell]}"
    touched = [twin for twin in twins.pair if twin in grid.lattice.neighbours[cell]]
    walls = {twin: grid.tracker(Walls).closed_by([cell, twin]) for twin in twins.pair if twin not in touched}
    clashes = [f"if it is {grid.names[twin]}, {grid.names[cell]} touches it" for twin in touched]
    clashes += [f"if it is {grid.names[twin]}, {shading} would close {wall.told(grid)}" for twin, wall in walls.items()]
    return Reason(
        f"one of {twins.label} is shaded: {'; '.join(clashes)}",
        twins.clues,
        [mark for wall in walls.values() for mark in wall.built(grid)],
        next((wall.witness(grid) | pencilled(grid, shaded([cell, twin])) for twin, wall in walls.items()), None),
    )
