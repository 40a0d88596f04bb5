"""The best what-if found so far, and whether it is worth looking for a better one."""

from math import inf, log2

from deduce.core.layer import PENCIL
from deduce.engine.efforts import LOOK
from deduce.engine.position import Position
from deduce.engine.supposition import Supposition
from deduce.engine.tracer import Proof, Tracer

AT_ONCE = 3
"""A what-if this short is taken without looking further."""
LONG = 20
"""One longer than this is taken only for want of any other."""
PATIENCE = 1500
"""The work spent on finding a better what-if, for each step of the best so far."""
PAYOFF = 100
"""Unlocking this many moves counts as a breakthrough."""
THRIFT = 3
"""Among digits, how many more steps a what-if may take if it unlocks twice as much."""


class Shortlist:
    def __init__(self, position: Position, tracer: Tracer) -> None:
        self._position, self._tracer = position, tracer
        self.best: Proof | None = None
        self.cost = inf
        self._found_at = 0
        # A two-valued mark is always progress, but striking out one digit of many may be none.
        self._weighs_payoff = any(layer.blank & PENCIL for layer in set(position.grid.board.layers))

    def offer(self, proof: Proof) -> None:
        cost: float = proof.step.length + 2 * LONG * (proof.step.length > LONG)
        if cost < self.cost and self._weighs_payoff:
            cost += THRIFT * log2((PAYOFF + 1) / (self._unlocked(proof) + 1))
        if not self.best:
            self._found_at = self._position.work
        if cost < self.cost:
            self.best, self.cost = proof, cost

    def _unlocked(self, proof: Proof) -> int:
        with Supposition(self._position, self._tracer, proof.marks[0]) as sequel:
            sequel.follow(LOOK.stages(self._position.agenda), PAYOFF)
            return PAYOFF if sequel.contradiction or not self._position.unsettled() else len(sequel.made)

    def is_closed(self) -> bool:
        spent = self._position.work - self._found_at
        return self.cost <= AT_ONCE or (self.best is not None and spent > PATIENCE * min(self.cost, 3 * LONG))
