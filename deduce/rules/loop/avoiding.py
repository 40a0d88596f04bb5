"""The loop keeps off the cells of one colour."""

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.rule import Rule
from deduce.core.wording import indefinite
from deduce.rules.loop.single import OFF, ON, Loop
from deduce.rules.shading.cells import SHADED, noun
from deduce.rules.shading.colours import cells_of


class Avoiding(Rule):
    def __init__(self, board: Board, loop: Loop, colour: int = SHADED) -> None:
        self.board, self.loop, self.colour = board, loop, colour
        self.visits = [loop.visit(cell) for cell in board.lattice.cells]
        self.noun = noun(board, colour)
        self.never = f"never enters {indefinite(self.noun)}"
        self.statement = f"The loop {self.never}."

    def holds(self, answer: Answer) -> bool:
        return cells_of(self.board, answer, self.colour).isdisjoint(self.loop.visited(answer))

    def checks(self) -> list[Site]:
        places = self.board.places
        return [
            Site(cell, places[cell], ((cell, ~self.colour), (visit, OFF))) for cell, visit in enumerate(self.visits)
        ]

    def breach(self, grid: Grid, subject: int) -> Why | None:
        visit = self.visits[subject]
        if grid[subject] & ~self.colour or grid[visit] != ON:
            return None
        because = f"the loop [enters|would enter] the {self.noun} {grid.names[subject]}"
        return lambda: Reason(because, premises=[(subject, self.colour), visit])

    def encode(self, cnf: Cnf) -> None:
        for cell, visit in enumerate(self.visits):
            cnf.add([cnf.has(cell, ~self.colour), cnf.has(visit, OFF)])
