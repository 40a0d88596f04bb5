"""The loop passes through every shaded cell, or through every unshaded one."""

from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Deduction, Reason, Site, Why
from deduce.core.grid import Grid
from deduce.core.rule import Rule
from deduce.rules.loop.single import OFF, ON, Loop
from deduce.rules.shading.blocks import becoming
from deduce.rules.shading.cells import SHADED, open_word, shaded_noun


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

    def follow(self, grid: Grid, cell: int) -> Iterator[Deduction]:
        """The rule applied to one cell, from its shading to the loop or the other way."""
        visit = self.visits[cell]
        if grid.masks[visit] == OFF:
            because = f"{grid.names[cell]} [is|would be] off the loop, which passes through every {self.noun}"
            yield Deduction([(cell, ~self.kind)], partial(Reason, because, (), [visit]))
        elif grid.masks[visit] != ON and not grid.masks[cell] & ~self.kind:
            because = f"the loop passes through every {self.noun}"
            yield Deduction([(visit, ON)], partial(Reason, because, (), [(cell, self.kind)]))

    @classmethod
    def each_cell(cls, board: Board) -> list[Site]:
        rule = board.rule(cls)
        return [site._replace(subject=(rule, site.subject)) for site in rule.checks()]

    def encode(self, cnf: Cnf) -> None:
        for cell, visit in enumerate(self.visits):
            cnf.add([-cnf.has(cell, self.kind), cnf.has(visit, ON)])


class ThroughShaded(Covering):
    kind = SHADED


class ThroughOpen(Covering):
    kind = ~SHADED
