"""The open cells are orthogonally connected."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.core.board import Board
from deduce.core.cnf import Clause, Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.grid import Grid, Tracker
from deduce.core.lattice import Lattice
from deduce.core.layer import ANY
from deduce.core.rule import Rule
from deduce.rules.shading.cells import (
    SHADED,
    fence,
    flood,
    holding,
    open_in,
    open_word,
    opened,
    shaded,
    shaded_noun,
    whole_grid,
)
from deduce.rules.shading.walls import CLOSED, NONE, Walls, has_walls


class Connected(Rule):
    def __init__(self, board: Board) -> None:
        self.board = board
        self.statement = f"The {open_word(board)} cells form one area, joined side to side."

    def trackers(self, grid: Grid) -> list[Tracker]:
        return [Walls(grid)]

    def checks(self) -> list[Site]:
        if has_walls(self.board):
            return [Site(CLOSED, None, [(CLOSED, ANY)])]
        return whole_grid(self.board)

    def breach(self, grid: Grid, subject: str | None) -> Why | None:
        if subject == CLOSED:
            cell = grid.tracker(Walls).closed_at[0]
            return None if cell == NONE else lambda: self._closed_wall(grid, cell)
        parts = open_parts(grid, grid.masks)
        return partial(self._cut_off, grid, parts) if parts[1:] else None

    def _closed_wall(self, grid: Grid, cell: int) -> Reason:
        wall = grid.tracker(Walls).closed_by([cell])
        because = f"the {shaded_noun(self.board, plural=True)} [form|would form] {wall.told(grid)}"
        return Reason(because, (), wall.built(grid), wall.witness(grid))

    def _cut_off(self, grid: Grid, parts: list[list[int]]) -> Reason:
        here, there = (open_in(grid, part)[0] for part in parts[:2])
        because = f"{grid.names[here]} [is|would be] cut off from {grid.names[there]}"
        return shut_in(grid, because, parts[0], [here, there])

    def encode(self, cnf: Cnf) -> None:
        """Left to the cuts."""

    def cuts(self, cnf: Cnf, masks: Sequence[int]) -> Iterator[Clause]:
        lattice = self.board.lattice
        *pockets, largest = sorted(parts_of(lattice, masks), key=len) or [[]]
        for pocket in pockets:
            around, inside = fence(lattice, pocket), set(pocket)
            if has_walls(self.board):
                # A shaded cell in the pocket's midst is no part of its wall.
                yield [-cnf.has(cell, SHADED) for cell in around if not inside.issuperset(lattice.neighbours[cell])]
            else:
                gaps = [-cnf.has(cell, SHADED) for cell in around]
                yield [*gaps, cnf.has(pocket[0], SHADED), cnf.has(largest[0], SHADED)]


def parts_of(lattice: Lattice, masks: Sequence[int]) -> list[list[int]]:
    """The connected groups of cells that are not shaded."""
    left = {cell for cell in lattice.cells if masks[cell] != SHADED}
    parts = []
    for start in sorted(left):
        if start in left:
            parts.append(list(flood(lattice, start, left.__contains__)))
            left.difference_update(parts[-1])
    return parts


def open_parts(grid: Grid, masks: Sequence[int]) -> list[list[int]]:
    """The parts that hold a cell known to be open, smallest first."""
    return sorted((part for part in parts_of(grid.lattice, masks) if open_in(grid, part)), key=len)


def shut_in(grid: Grid, because: str, part: list[int], known_open: list[int]) -> Reason:
    """An argument from the shaded cells round a part, and some open cells."""
    premises = holding(grid, shaded(fence(grid.lattice, part))) + opened(known_open)
    return Reason(because, premises=premises, witness={"area": [grid.names[cell] for cell in part]})


def unless_walls(board: Board) -> list[Site]:
    """The whole grid, on a board where shaded cells may touch. Elsewhere the walls tell the same far sooner."""
    return [] if has_walls(board) else whole_grid(board)
