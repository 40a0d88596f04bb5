"""A solve in rounds: each makes every move that is open at the easiest tier, so reading order plays no part."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from deduce.core.lattice import Place
from deduce.core.layer import PENCIL
from deduce.core.trace import Status
from deduce.engine.position import Move
from deduce.engine.solver import Solver
from deduce.engine.what_if import OutOfBudget


class Round(NamedTuple):
    tier: int
    techniques: Counter[str]
    """The moves that were open, by technique. One that adds nothing to those before it is not counted."""
    place: Place
    """Where its first move is."""
    left: int
    """How many of the solution's marks were still to be made."""
    chain: int = 0
    """For a what-if, its length."""

    @property
    def open(self) -> int:
        return self.techniques.total()


class Contradiction(Exception):
    pass


def solve_in_rounds(solver: Solver) -> tuple[Status, list[Round]]:
    rounds: list[Round] = []
    try:
        rounds.extend(_rounds(solver))
    except Contradiction:
        return "contradiction", rounds
    except OutOfBudget:
        return solver.ending("budget"), rounds
    return solver.ending("stuck") if solver.position.unsettled() else "solved", rounds


def _rounds(solver: Solver) -> Iterator[Round]:
    position, places = solver.position, solver.grid.board.places
    while True:
        if not position.rush(position.agenda.bookkeeping):
            raise Contradiction
        if not (left := len(position.unsettled())):
            return
        if moves := position.easiest_moves():
            made = Counter(move.lesson.name for move in moves if _make(solver, move))
            yield Round(moves[0].lesson.tier, made, places[moves[0].marks[0][0]], left)
        elif proof := solver.what_if():
            solver.make(proof.marks)
            step = proof.step
            yield Round(step.tier, Counter([step.technique]), places[proof.marks[0][0]], left, step.length)
        else:
            return


def _make(solver: Solver, move: Move) -> bool:
    masks = solver.grid.masks
    if not move.marks or any(not masks[var] & mask & ~PENCIL for var, mask in move.marks):
        raise Contradiction
    if is_new := any(masks[var] & ~mask for var, mask in move.marks):
        solver.make(move.marks)
    return is_new
