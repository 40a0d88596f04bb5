"""Shaded cells never share a side."""

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.grid import Grid
from deduce.core.rule import Rule
from deduce.rules.shading.cells import SHADED, each_new_shade, shaded, shaded_noun


class Apart(Rule):
    def __init__(self, board: Board) -> None:
        self.board = board
        self.statement = f"{shaded_noun(board, plural=True).capitalize()} never share a side."

    def checks(self) -> list[Site]:
        return each_new_shade(self.board)

    def breach(self, grid: Grid, subject: int) -> Why | None:
        masks = grid.masks
        if masks[subject] == SHADED:
            for other in grid.lattice.neighbours[subject]:
                if masks[other] == SHADED:
                    pair = sorted((subject, other))
                    return lambda: self._touching(pair)
        return None

    def _touching(self, pair: list[int]) -> Reason:
        first, second = (self.board.names[cell] for cell in pair)
        nouns = shaded_noun(self.board, plural=True)
        return Reason(f"the {nouns} in {first} and {second} [share|would share] a side", premises=shaded(pair))

    def encode(self, cnf: Cnf) -> None:
        for cell, around in enumerate(self.board.lattice.neighbours):
            for other in around:
                if other > cell:
                    cnf.add([-cnf.has(cell, SHADED), -cnf.has(other, SHADED)])
