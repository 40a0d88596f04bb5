"""The loop passes through every shaded cell, or through every unshaded one."""

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.grid import Grid
from deduce.core.rule import Rule
from deduce.rules.blocks import becoming
from deduce.rules.loop import OFF, ON, Loop
from deduce.rules.shading import SHADED, open_word, shaded_noun


class Covering(Rule):
    """The loop misses no cell of one kind. It may visit the others too."""

    kind: int
    """SHADED or OPEN."""

    def __init__(self, board: Board, loop: Loop) -> None:
        self.board = board
        self.visits = [loop.visit(cell) for cell in board.lattice.cells]
        self.noun = shaded_noun(board) if self.kind == SHADED else f"{open_word(board)} cell"
        self.statement = f"The loop passes through every {self.noun}."

    def checks(self) -> list[Site]:
        values = becoming(self.board, self.kind)
        return [
            Site(cell, self.board.places[cell], ((cell, values), (visit, ON))) for cell, visit in enumerate(self.visits)
        ]

    def breach(self, grid: Grid, subject: int) -> Why | None:
        visit = self.visits[subject]
        if grid.masks[visit] != OFF or grid.masks[subject] & ~self.kind:
            return None
        because = f"the loop [misses|would miss] the {self.noun} {grid.names[subject]}"
        return lambda: Reason(because, premises=[(subject, self.kind), visit])

    def encode(self, cnf: Cnf) -> None:
        for cell, visit in enumerate(self.visits):
            cnf.add([-cnf.has(cell, self.kind), cnf.has(visit, ON)])


class ThroughShaded(Covering):
    kind = SHADED


class ThroughOpen(Covering):
    kind = ~SHADED


def each_covered_cell(board: Board) -> list[Site]:
    return [site._replace(subject=(rule, site.subject)) for rule in board.rules_of(Covering) for site in rule.checks()]
