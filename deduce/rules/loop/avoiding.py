"""The loop keeps off shaded cells."""

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.grid import Grid
from deduce.core.rule import Rule
from deduce.rules.loop.single import OFF, ON, Loop
from deduce.rules.shading.cells import OPEN, SHADED, shaded_noun


class AvoidsShaded(Rule):
    def __init__(self, board: Board, loop: Loop) -> None:
        self.board = board
        self.visits = [loop.visit(cell) for cell in board.lattice.cells]
        self.statement = f"The loop never enters a {shaded_noun(board)}."

    def checks(self) -> list[Site]:
        places = self.board.places
        return [
            Site((cell, visit), places[cell], ((cell, OPEN), (visit, OFF))) for cell, visit in enumerate(self.visits)
        ]

    def breach(self, grid: Grid, subject: tuple[int, int]) -> Why | None:
        cell, visit = subject
        if grid[cell] != SHADED or grid[visit] != ON:
            return None
        because = f"the loop [enters|would enter] the {shaded_noun(self.board)} {grid.names[cell]}"
        return lambda: Reason(because, premises=subject)

    def encode(self, cnf: Cnf) -> None:
        for cell, visit in enumerate(self.visits):
            cnf.add([cnf.has(cell, OPEN), cnf.has(visit, OFF)])
