"""The open cells are orthogonally connected."""

from collections.abc import Iterator, Sequence

from deduce.core.board import Board
from deduce.core.cnf import Clause, Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.grid import Grid, Tracker
from deduce.core.layer import ANY
from deduce.core.rule import Rule
from deduce.rules.apart import Apart
from deduce.rules.shading import SHADED, open_in, open_word, opened, shaded, shaded_noun
from deduce.rules.walls import CLOSED, NONE, Walls


class Connected(Rule):
    def __init__(self, board: Board) -> None:
        self.board = board
        self.statement = f"The {open_word(board)} cells form one area, joined side to side."

    def _has_walls(self) -> bool:
        # In a grid one cell wide, a single shaded cell touches the border twice.
        return self.board.has(Apart) and min(self.board.lattice.rows, self.board.lattice.cols) > 1

    def trackers(self, grid: Grid) -> list[Tracker]:
        return [Walls(grid)]

    def checks(self) -> list[Site]:
        if self._has_walls():
            return [Site(CLOSED, None, [(CLOSED, ANY)])]
        return [Site(None, None, [(cell, ANY) for cell in self.board.lattice.cells])]

    def breach(self, grid: Grid, subject: str | None) -> Why | None:
        if subject == CLOSED:
            cell = grid.tracker(Walls).closed_at[0]
            return None if cell == NONE else lambda: self._closed_wall(grid, cell)
        parts = [part for part in self._parts(grid.masks) if open_in(grid, part)]
        return (lambda: self._cut_off(grid, parts)) if len(parts) > 1 else None

    def _closed_wall(self, grid: Grid, cell: int) -> Reason:
        wall = grid.tracker(Walls).closed_by(cell)
        names = [grid.names[cell] for cell in wall]
        shape = f"a ring through {names[0]}" if wall[0] == wall[-1] else f"a wall from {names[0]} to {names[-1]}"
        because = (
            f"the {shaded_noun(self.board, plural=True)} [form|would form] {shape}, "
            f"cutting the {open_word(self.board)} cells in two"
        )
        return Reason(because, premises=shaded(wall), witness={"wall": names})

    def _cut_off(self, grid: Grid, parts: list[list[int]]) -> Reason:
        part, other = sorted(parts, key=len)[:2]
        here, there = open_in(grid, part)[0], open_in(grid, other)[0]
        return Reason(
            f"{grid.names[here]} [is|would be] cut off from {grid.names[there]}",
            premises=[*shaded(self._fence(part)), *opened((here, there))],
            witness={"area": [grid.names[cell] for cell in part]},
        )

    def _parts(self, masks: Sequence[int]) -> list[list[int]]:
        """The connected groups of cells that are not shaded."""
        neighbours = self.board.lattice.neighbours
        left = {cell for cell in self.board.lattice.cells if masks[cell] != SHADED}
        parts = []
        for start in sorted(left):
            if start in left:
                left.remove(start)
                parts.append(part := [start])
                for cell in part:
                    fresh = [other for other in neighbours[cell] if other in left]
                    left.difference_update(fresh)
                    part += fresh
        return parts

    def _fence(self, part: list[int]) -> list[int]:
        return sorted({other for cell in part for other in self.board.lattice.neighbours[cell]} - set(part))

    def encode(self, cnf: Cnf) -> None:
        """Left to the cuts."""

    def cuts(self, cnf: Cnf, masks: Sequence[int]) -> Iterator[Clause]:
        *pockets, largest = sorted(self._parts(masks), key=len) or [[]]
        for pocket in pockets:
            gaps = [-cnf.has(cell, SHADED) for cell in self._fence(pocket)]
            yield gaps if self._has_walls() else [*gaps, cnf.has(pocket[0], SHADED), cnf.has(largest[0], SHADED)]
