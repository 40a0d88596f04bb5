"""Cells whose colour is part of the layout."""

from collections.abc import Iterable

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.genre import Answer
from deduce.core.layer import Mark
from deduce.core.rule import Rule
from deduce.rules.shading.colours import cells_of, coloured


class Printed(Rule):
    def __init__(self, board: Board, cells: Iterable[int], colour: int, statement: str) -> None:
        self.board, self.cells, self.colour, self.statement = board, tuple(cells), colour, statement

    def holds(self, answer: Answer) -> bool:
        return cells_of(self.board, answer, self.colour).issuperset(self.cells)

    def givens(self) -> list[Mark]:
        return coloured(self.cells, self.colour)

    def encode(self, cnf: Cnf) -> None:
        """The givens say it all."""
