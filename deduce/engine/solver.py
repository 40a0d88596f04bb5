"""The solve from start to finish: named moves, what-ifs when those run out, and an honest ending."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from deduce.core.board import Board
from deduce.core.lattice import Place
from deduce.core.layer import Mark
from deduce.core.technique import Technique
from deduce.core.trace import Status, Step
from deduce.engine.position import Position
from deduce.engine.reading_order import next_move
from deduce.engine.tracer import Proof, Tracer
from deduce.engine.what_if import EFFORTS, OutOfBudget, WhatIfs
from deduce.oracle.oracle import Oracle, Solution, Undecided

BUDGET = 30_000_000
"""Units of work for one solve: a few minutes."""
AMBIGUOUS_BUDGET = 30_000
"""What-ifs cannot finish a puzzle with several solutions, so they get only a moment."""
IMPOSSIBLE_BUDGET = 2_000_000

Progress = Callable[[int, int], None]
"""Told how many of the solution's marks are made, and how many there are."""


class Solver:
    """Iterate over it for the steps; `status` is set when they end."""

    def __init__(
        self,
        board: Board,
        techniques: Iterable[Technique],
        *,
        marks: Iterable[Mark] = (),
        what_ifs: bool = True,
        splits: bool = True,
        budget: int = BUDGET,
        progress: Progress | None = None,
    ) -> None:
        self.position = Position(board, techniques)
        self.grid = self.position.grid
        self.tracer = Tracer(self.grid)
        self.status: Status = "stuck"
        self.focus: Place | None = None
        self._what_ifs = WhatIfs(self.position, self.tracer, self._spend, splits) if what_ifs else None
        self._budget = budget
        self._progress = progress
        self._to_settle = len(self.position.unsettled())
        self._settled = self._reported_at = 0
        self.position.mark(marks)

    def __iter__(self) -> Iterator[Step]:
        try:
            while proof := self.next_proof():
                yield proof.step
                if not proof.marks:
                    self.status = "contradiction"
                    return
                self.make(proof.marks)
            self.status = self.ending("stuck") if self.position.unsettled() else "solved"
        except OutOfBudget:
            self.status = self.ending("budget")

    def next_proof(self) -> Proof | None:
        self._spend(on_main_line=True)
        if move := next_move(self.position, self.focus):
            return self.tracer.write(move)
        return self.what_if() if self.position.unsettled() else None

    def make(self, marks: list[Mark]) -> None:
        self.position.mark(marks)
        self.focus = self.grid.board.places[marks[-1][0]]

    def what_if(self) -> Proof | None:
        """For when no named move is left. Raises OutOfBudget."""
        if not self._what_ifs:
            return None
        focus = self.focus or (0, 0)
        if self.solutions is not None and len(self.solutions) > 1:
            return self._what_ifs.find(focus, EFFORTS[:2], nesting=0)
        return self._what_ifs.find(focus)

    @cached_property
    def solutions(self) -> list[Solution] | None:
        """Up to two solutions, or None if the oracle cannot tell. They decide when to stop, never what to mark."""
        try:
            with Oracle(self.grid.board) as oracle:
                found = oracle.solutions(marks=enumerate(self.grid.masks))
        except Undecided:
            return None
        if len(found) != 1:
            self._budget = min(self._budget, self.position.work + (AMBIGUOUS_BUDGET if found else IMPOSSIBLE_BUDGET))
        return found

    def ending(self, otherwise: Status) -> Status:
        if self.solutions is None or len(self.solutions) == 1:
            return otherwise
        return "ambiguous" if self.solutions else "contradiction"

    def _spend(self, on_main_line: bool = False) -> None:
        work = self.position.work
        if work > self._budget:
            raise OutOfBudget
        if self._progress and work - self._reported_at > 2000:
            self._reported_at = work
            if on_main_line:
                self._settled = self._to_settle - len(self.position.unsettled())
            self._progress(self._settled, self._to_settle)
