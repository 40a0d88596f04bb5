"""Making a what-if shorter once it has been chosen."""

from collections.abc import Callable

from deduce.core.layer import Mark
from deduce.engine.efforts import STUDY
from deduce.engine.position import Position
from deduce.engine.shortlist import AT_ONCE, LONG
from deduce.engine.tracer import Proof

TIRING = 10
"""Beyond this length, whole-grid arguments are worth their cost."""

Suppose = Callable[[Mark, list[int], int], object]
"""Follows a mark through stages of tasks for so many moves, and gives a Proof if a rule breaks."""


def shortened(proof: Proof, position: Position, suppose: Suppose) -> Proof:
    if proof.step.length <= AT_ONCE or len(proof.step.cases) > 1:
        return proof
    agenda, board = position.agenda, position.grid.board
    local = ~agenda.whole_grid

    def better(mark: Mark, tasks: int, saving: int) -> Proof:
        again = suppose(mark, [tasks], STUDY.moves)
        return again if isinstance(again, Proof) and again.step.length <= proof.step.length - saving else proof

    # Use the harder techniques from the start: one such step may save several easy ones.
    var, mask = proof.marks[0]
    proof = better((var, ~mask), agenda.up_to(3) & local, saving=1)
    proof = better((var, ~mask), agenda.up_to(4) & local, saving=2)
    if proof.step.length > TIRING:
        proof = better((var, ~mask), agenda.up_to(4), saving=2)
    if proof.step.length > LONG:
        # A mark on the way may break a rule by itself. Ruling that one out first makes two chains of one.
        for step in proof.step.cases[0].steps[-2::-1]:
            at, values = step.conclusions[-1]
            var = board.index[at]
            mask = board.layers[var].mask_of(values)
            if position.grid[var] & board.layers[var].every & ~mask:
                proof = better((var, mask), agenda.up_to(4), saving=2)
            if proof.step.length <= TIRING:
                break
    return proof
