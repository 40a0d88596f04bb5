"""A number counts the sides of its cell that the loop runs along."""

from collections.abc import Set
from functools import partial

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.grid import Grid
from deduce.core.lattice import DOWN, LEFT, RIGHT, UP
from deduce.core.layer import ANY, Mark
from deduce.core.wording import counted, listed
from deduce.rules.loop import Demand, Loop
from deduce.rules.paths import CROSS, LINE

SIDE_NAMES = ("top", "right", "bottom", "left")


class Sides(Demand):
    statement = "A number says how many of the four sides of its cell are on the loop."

    def __init__(self, loop: Loop, cell: int, number: int) -> None:
        self.loop, self.cell, self.number = loop, cell, number
        self.place = row, col = loop.board.lattice.places[cell]
        self.name = loop.board.lattice.names[cell]
        self.label = f"the {number} in {self.name}"
        self.clues = (self.name,)
        first, stride = row * loop.nodes.cols + col, loop.nodes.cols
        self.corners = first, first + 1, first + stride + 1, first + stride
        """Its nodes, clockwise from the top left."""
        leaving = zip(self.corners, (RIGHT, DOWN, LEFT, UP), strict=True)
        self.sides = tuple(side for node, heading in leaving if (side := loop.towards[node][heading]) is not None)
        """Its segments, clockwise from the top: side k runs from corner k to corner k + 1."""
        self.site = Site(self, self.place, [(side, ANY) for side in self.sides])

    def marked(self, grid: Grid, value: int) -> list[Mark]:
        return [(side, value) for side in self.sides if grid.masks[side] == value]

    def checks(self) -> list[Site]:
        return [self.site]

    def breach(self, grid: Grid, subject: object) -> Why | None:
        masks = grid.masks
        top, right, bottom, left = self.sides
        four = masks[top], masks[right], masks[bottom], masks[left]
        if four.count(LINE) > self.number:
            return partial(self._too_many, grid)
        if four.count(CROSS) > 4 - self.number:
            return partial(self._too_few, grid)
        return None

    def _too_many(self, grid: Grid) -> Reason:
        lines = self.marked(grid, LINE)[: self.number + 1]
        return Reason(f"{self.label} [has|would have] {counted(len(lines), 'line')}", self.clues, lines)

    def _too_few(self, grid: Grid) -> Reason:
        lost = self.marked(grid, CROSS)
        left = f"only {counted(4 - len(lost), 'side')}" if len(lost) < 4 else "no side"
        return Reason(f"{self.label} [has|would have] {left} left", self.clues, lost)

    def unmet_by(self, segments: Set[int], nodes: Set[int]) -> str | None:
        drawn = len(segments & {*self.sides})
        if drawn == self.number:
            return None
        return f"with {counted(drawn, 'line')} round {self.label}" if drawn else f"without reaching {self.label}"

    def encode(self, cnf: Cnf) -> None:
        cnf.exactly([cnf.has(side, LINE) for side in self.sides], self.number)

    def worked(self, grid: Grid) -> Reason | None:
        used = [(name, side) for name, side in zip(SIDE_NAMES, self.sides, strict=True) if grid[side] == LINE]
        if len(used) < 2:
            return None
        because = f"the loop runs along the {listed(name for name, _ in used)} sides of {self.label}"
        return Reason(because, self.clues, witness={"path": [grid.names[side] for _, side in used]})


def each_number(board: Board) -> list[Site]:
    return [clue.site for clue in board.rules_of(Sides)]
