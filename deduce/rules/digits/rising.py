"""Digits rise along a line."""

from collections.abc import Sequence
from itertools import pairwise

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.layer import ANY, PENCIL
from deduce.core.rule import Rule
from deduce.core.trace import Witness
from deduce.rules.digits.houses import span


class Rising(Rule):
    def __init__(
        self, board: Board, cells: Sequence[int], label: str, clues: tuple[str, ...] = (), statement: str = ""
    ) -> None:
        self.board, self.cells, self.label, self.clues, self.statement = board, cells, label, clues, statement
        self.witness: Witness = {"area": [board.names[cell] for cell in cells]}

    def holds(self, answer: Answer) -> bool:
        return all(low < high for low, high in pairwise(int(answer[self.board.names[cell]]) for cell in self.cells))

    def checks(self) -> list[Site]:
        return [Site(self, self.board.places[self.cells[0]], [(cell, ANY) for cell in self.cells])]

    def breach(self, grid: Grid, subject: object) -> Why | None:
        for pair in pairwise(self.cells):
            if grid[pair[1]] <= grid[pair[0]] < PENCIL:
                because = f"{self.label} [does|would] not rise from {grid.names[pair[0]]} to {grid.names[pair[1]]}"
                return lambda: Reason(because, self.clues, pair, self.witness)
        return None

    def encode(self, cnf: Cnf) -> None:
        for low, high in pairwise(self.cells):
            for digit in self.board.layers[low].digits:
                cnf.add([-cnf.has(low, 1 << digit), -cnf.has(high, span(0, digit))])
