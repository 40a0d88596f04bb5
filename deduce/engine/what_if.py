"""The last resort: looking for a short what-if, or a mark that follows either way."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from deduce.core.lattice import Place
from deduce.core.layer import PENCIL, Mark, bits
from deduce.engine.position import Position
from deduce.engine.supposition import Supposition, agreement, refutation
from deduce.engine.tracer import Proof, Tracer

UNLIMITED = 10**9


class Effort(NamedTuple):
    """One pass over the grid's suppositions."""

    tier: int
    """The hardest techniques used in following one."""
    moves: int
    """How far each is followed."""
    choices: int
    """Only places with up to this many possibilities are tried."""
    enough: int
    """A what-if of this length ends the search after this pass."""
    whole_grid: bool = False


EFFORTS = (
    Effort(tier=2, moves=12, choices=2, enough=5),
    Effort(tier=3, moves=40, choices=3, enough=8),
    Effort(tier=4, moves=150, choices=4, enough=UNLIMITED),
    Effort(tier=4, moves=UNLIMITED, choices=UNLIMITED, enough=UNLIMITED, whole_grid=True),
)
AT_ONCE = 3
"""A what-if this short is taken without looking further."""
PATIENCE = 1500
"""The work spent on finding a shorter what-if, for each step of the best so far."""
DEEPEST = 3


class OutOfBudget(Exception):
    pass


class Outcome(NamedTuple):
    proof: Proof | None
    removed: dict[int, int]
    tried: int
    moves: int


class WhatIfs:
    """Searches one position again and again, remembering the suppositions that led nowhere."""

    def __init__(
        self, position: Position, tracer: Tracer, spend: Callable[[], None], splits: bool, depth: int = 0
    ) -> None:
        self.position, self.tracer = position, tracer
        self.spend = spend
        """Called before each supposition; raises OutOfBudget."""
        self.splits = splits
        self.depth = depth
        self._outcomes: dict[Effort, dict[Mark, Outcome]] = {effort: {} for effort in EFFORTS}
        self._best: Proof | None = None
        self._best_cost = self._found_at = 0

    def flat(self, focus: Place) -> Proof | None:
        """A short proof near the focus, with no what-if inside it."""
        self._forget_stale()
        self._best = None
        order = self._nearest_first(focus)
        for effort in EFFORTS:
            self._sweep(order, effort)
            if self._best and (self._best_cost <= effort.enough or self._patience_spent()):
                break
        return self._shortened(self._best) if self._best else None

    def nested(self, deepest: int = DEEPEST) -> Proof | None:
        """For when `flat` has just found nothing."""
        return next((proof for levels in range(deepest) if (proof := self._nested(levels))), None)

    def _forget_stale(self) -> None:
        agenda = self.position.agenda
        local = agenda.stirred & ~agenda.whole_grid
        for effort, outcomes in self._outcomes.items():
            stirred = -1 if effort.whole_grid else local
            for mark in [mark for mark, outcome in outcomes.items() if not outcome.tried or outcome.tried & stirred]:
                del outcomes[mark]
        agenda.stirred = 0

    def _nearest_first(self, focus: Place) -> list[int]:
        grid = self.position.grid
        places = grid.board.places
        undecided = [var for var, mask in enumerate(grid.masks) if (mask & ~PENCIL).bit_count() > 1]
        return sorted(undecided, key=lambda var: abs(places[var][0] - focus[0]) + abs(places[var][1] - focus[1]))

    def _cases(self, var: int, choices: int) -> Iterator[list[Mark]]:
        """Ways to divide what is possible at a variable into cases."""
        grid = self.position.grid
        mask = grid[var] & ~PENCIL
        sides = [side for side in grid.board.layers[var].sides if side & mask]
        if len(sides) > 1:
            yield [(var, side) for side in sides]
        if len(sides) < mask.bit_count() <= choices:
            yield [(var, 1 << bit) for bit in bits(mask)]

    def _sweep(self, order: list[int], effort: Effort) -> None:
        known = self._outcomes[effort]
        # A mark that follows from a harmless supposition is harmless too.
        harmless: dict[int, set[int]] = {}
        for var in order:
            for split in self._cases(var, effort.choices):
                outcomes = []
                for mark in split:
                    if mark not in known and mark[1] in harmless.get(var, ()):
                        continue
                    outcome = known.get(mark) or known.setdefault(mark, self._suppose(mark, effort))
                    if outcome.proof:
                        self._offer(outcome.proof, len(split))
                        continue
                    outcomes.append(outcome)
                    if effort.enough == UNLIMITED and outcome.moves < effort.moves:
                        for other, removed in outcome.removed.items():
                            harmless.setdefault(other, set()).add(self.position.grid[other] & ~removed)
                if self.splits and len(outcomes) == len(split):
                    self._try_agreement(split, outcomes, effort)
                if self._best and (self._best_cost <= AT_ONCE or self._patience_spent()):
                    return

    def _offer(self, proof: Proof, choices: int = 2) -> None:
        """Keep the shorter proof. Ruling out one of many possibilities gains little, so it counts as longer."""
        cost = proof.step.length + 2 * (choices - 2)
        if not self._best:
            self._found_at = self.position.work
        if not self._best or cost < self._best_cost:
            self._best, self._best_cost = proof, cost

    def _patience_spent(self) -> bool:
        return self.position.work - self._found_at > PATIENCE * min(self._best_cost, 40)

    def _stages(self, effort: Effort) -> list[int]:
        agenda = self.position.agenda
        easy, local = agenda.up_to(2), ~agenda.whole_grid
        stages = [easy & local, *(tasks & local for tasks in agenda.tiers[3 : effort.tier + 1])]
        return [*stages, agenda.whole_grid] if effort.whole_grid else stages

    def _suppose(self, mark: Mark, effort: Effort, stages: list[int] | None = None) -> Outcome:
        self.spend()
        with Supposition(self.position, self.tracer, mark) as supposition:
            supposition.follow(stages or self._stages(effort), effort.moves)
            if not supposition.contradiction:
                return Outcome(None, supposition.removed(), supposition.tried, len(supposition.made))
            branch = supposition.cut()
        # A proof is rebuilt each time, since marks made meanwhile may shorten it or make it pointless.
        return Outcome(refutation(self.tracer, mark, branch, self.depth > 0), {}, 0, len(supposition.made))

    def _try_agreement(self, split: list[Mark], outcomes: list[Outcome], effort: Effort) -> None:
        grid, var = self.position.grid, split[0][0]
        for other, removed in outcomes[0].removed.items():
            for outcome in outcomes[1:]:
                removed &= outcome.removed.get(other, 0)
            if other == var or not (removed := removed & grid[other] & ~PENCIL):
                continue
            goal, branches = (other, ~removed), []
            for mark in split:
                with Supposition(self.position, self.tracer, mark) as supposition:
                    supposition.follow(self._stages(effort), effort.moves)
                    if supposition.contradiction or not grid[other] & removed:
                        branches.append(supposition.cut(goal))
            if len(branches) == len(split):
                left = (grid[other] & ~removed & ~PENCIL).bit_count()
                coarse = grid.layout[other] & ~removed in grid.board.layers[other].sides
                self._offer(agreement(self.tracer, var, goal, branches, self.depth > 0), 2 if coarse else left + 1)
                return

    def _shortened(self, proof: Proof) -> Proof:
        """Follow the same supposition with all techniques at once: a harder step may save several easy ones."""
        if proof.step.length <= AT_ONCE or len(proof.step.cases) > 1:
            return proof
        agenda = self.position.agenda
        var, mask = proof.marks[0]
        for tier in (3, 4):
            stages = [agenda.up_to(tier) & ~agenda.whole_grid]
            again = self._suppose((var, ~mask), EFFORTS[-2], stages).proof
            if again and again.step.length < proof.step.length - (tier - 3):
                proof = again
        return proof

    def _nested(self, levels: int) -> Proof | None:
        """Suppose the marks with the most consequences, and allow what-ifs inside."""
        outcomes = self._outcomes[EFFORTS[-1]]
        found: list[Proof] = []
        deadline = UNLIMITED
        for mark in sorted(outcomes, key=lambda mark: -len(outcomes[mark].removed)):
            if proof := self._suppose_deeply(mark, levels):
                found.append(proof)
                deadline = min(deadline, self.position.work + PATIENCE * 100)
            if self.position.work > deadline:
                break
        return min(found, key=lambda proof: proof.step.length, default=None)

    def _suppose_deeply(self, mark: Mark, levels: int) -> Proof | None:
        inner = WhatIfs(self.position, self.tracer, self.spend, self.splits, self.depth + 1)
        focus = self.position.grid.board.places[mark[0]]
        with Supposition(self.position, self.tracer, mark) as supposition:
            while True:
                supposition.follow(self._stages(EFFORTS[-1]), UNLIMITED)
                if supposition.contradiction:
                    break
                if not (proof := inner.flat(focus) or inner.nested(levels)):
                    return None
                supposition.make(proof)
            branch = supposition.cut()
        return refutation(self.tracer, mark, branch, self.depth > 0)
