"""The loop passes through every shaded cell, or through every unshaded one."""

from collections.abc import Collection, Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Deduction, Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.rule import Rule
from deduce.rules.loop.single import OFF, ON, Loop
from deduce.rules.shading.blocks import becoming
from deduce.rules.shading.cells import SHADED, noun
from deduce.rules.shading.colours import cells_of


class Covering(Rule):
    """The loop misses no cell of one kind. It may visit the others too."""

    kind: int
    """SHADED or OPEN."""

    def __init__(self, board: Board, loop: Loop, but: Collection[int] = (), others: str = "") -> None:
        """It says nothing of the cells in `but`. `others` describes the rest, as "without a clue"."""
        self.board, self.loop, self.is_variant = board, loop, bool(but)
        self.visits = {cell: loop.visit(cell) for cell in board.lattice.cells if cell not in but}
        self.noun = noun(board, self.kind)
        self.every = f"every {self.noun} {others}".strip()
        self.statement = f"The loop passes through {self.every}."

    def holds(self, answer: Answer) -> bool:
        return cells_of(self.board, answer, self.kind).intersection(self.visits) <= self.loop.visited(answer)

    def checks(self) -> list[Site]:
        values = becoming(self.board, self.kind)
        return [
            Site(cell, self.board.places[cell], ((cell, values), (visit, ON))) for cell, visit in self.visits.items()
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
            because = f"{grid.names[cell]} [is|would be] off the loop, which passes through {self.every}"
            yield Deduction([(cell, ~self.kind)], partial(Reason, because, (), [visit]))
        elif grid.masks[visit] != ON and not grid.masks[cell] & ~self.kind:
            because = f"the loop passes through {self.every}"
            yield Deduction([(visit, ON)], partial(Reason, because, (), [(cell, self.kind)]))

    @classmethod
    def each_cell(cls, board: Board) -> list[Site]:
        return [site._replace(subject=(rule, site.subject)) for rule in board.forms_of(cls) for site in rule.checks()]

    def encode(self, cnf: Cnf) -> None:
        for cell, visit in self.visits.items():
            cnf.add([-cnf.has(cell, self.kind), cnf.has(visit, ON)])


class ThroughShaded(Covering):
    kind = SHADED


class ThroughOpen(Covering):
    kind = ~SHADED
