"""The last resort: looking for a short what-if, or a mark that follows either way."""

from collections.abc import Callable

from deduce.core.lattice import Place
from deduce.core.layer import PENCIL, Mark
from deduce.engine.efforts import EFFORTS, EXHAUST, STUDY, UNLIMITED, Effort
from deduce.engine.position import Position
from deduce.engine.screening import Harmless, Screen
from deduce.engine.shortening import shortened
from deduce.engine.shortlist import Shortlist
from deduce.engine.supposition import Supposition, agreement, refutation
from deduce.engine.tracer import Proof, Tracer

DEEPEST = 3
NESTED_PATIENCE = 150_000
"""The work spent on finding a shorter nested what-if than the first."""
HURRY = 600_000
"""Once a solve with several layers has taken this much work, it no longer searches afresh for each what-if."""
OPENED_UP = 10
"""With this many more places settled, a fresh search is likely to find something better."""


class OutOfBudget(Exception):
    pass


class WhatIfs:
    """Searches one position again and again, remembering the suppositions that led nowhere."""

    def __init__(
        self, position: Position, tracer: Tracer, spend: Callable[[], None], splits: bool, inner: bool = False
    ) -> None:
        """`spend` is called before each supposition, and may raise OutOfBudget."""
        self.position, self.tracer, self.grid = position, tracer, position.grid
        self._spend, self._splits, self._inner = spend, splits, inner
        self._screen = Screen(position, tracer, spend, inner)
        self._runners_up: list[Mark] = []
        self._unsettled = 0
        """How many places were unsettled at the last fresh search."""
        self._hurried = False

    def flat(self, focus: Place) -> Proof | None:
        """A short proof near the focus, with no what-if inside it."""
        proof = self._in_a_hurry(focus) or self._afresh(focus)
        return shortened(proof, self.position, self._screen.suppose) if proof else None

    def _afresh(self, focus: Place) -> Proof | None:
        self._screen.refresh()
        self._unsettled = len(self.position.unsettled())
        return self._search(focus).best

    def _in_a_hurry(self, focus: Place) -> Proof | None:
        """Use the last search's other finds, then go on with it where it stopped, until the puzzle opens up."""
        if not self._hurried or self._unsettled - len(self.position.unsettled()) >= OPENED_UP:
            return None
        if proof := self._runner_up():
            return proof
        shortlist = self._search(focus)
        return shortlist.best if shortlist.has_short() else None

    def _search(self, focus: Place) -> Shortlist:
        order, shortlist = self._nearest_first(focus), Shortlist(self.position, self.tracer, self._hurried)
        # Among layers, a glance finds little that unlocks anything.
        for effort in EFFORTS[1:] if shortlist.layered else EFFORTS:
            if self.position.agenda.dear or not effort.thrifty:
                self._sweep(order, effort, shortlist)
            if shortlist.cost <= effort.enough or shortlist.is_closed():
                break
        self._runners_up = shortlist.refuted()
        self._hurried = shortlist.layered and self.position.work > HURRY
        return shortlist

    def _runner_up(self) -> Proof | None:
        while self._runners_up:
            if self._is_open(mark := self._runners_up.pop()):
                for effort in (STUDY, EXHAUST):
                    found = self._screen.suppose(mark, effort.stages(self.position.agenda), effort.moves)
                    if isinstance(found, Proof):
                        return found
        return None

    def _is_open(self, mark: Mark) -> bool:
        left = self.grid[mark[0]] & ~PENCIL
        return bool(left & mark[1] and left & ~mark[1])

    def nested(self, deepest: int = DEEPEST) -> Proof | None:
        """For when `flat` has just found nothing."""
        return next((proof for levels in range(deepest) if (proof := self._nested(levels))), None)

    def _nearest_first(self, focus: Place) -> list[int]:
        places = self.grid.board.places
        undecided = [var for var, mask in enumerate(self.grid.masks) if (mask & ~PENCIL).bit_count() > 1]
        return sorted(undecided, key=lambda var: abs(places[var][0] - focus[0]) + abs(places[var][1] - focus[1]))

    def _sweep(self, order: list[int], effort: Effort, shortlist: Shortlist) -> None:
        screen, stages = self._screen, effort.stages(self.position.agenda)
        screen.begin_pass()
        for split in (split for var in order for split in effort.splits(self.grid, var)):
            covers = [screen.cover(mark) for mark in split]
            outcomes = [
                cover or screen.outcome(mark, effort, stages) for mark, cover in zip(split, covers, strict=True)
            ]
            for found in outcomes:
                if isinstance(found, Proof):
                    shortlist.offer(found)
            # A cover shows the most that its case can lead to. The slow passes do not look into it.
            if self._splits and any(covers) and effort.enough < UNLIMITED and self._in_common(split, outcomes):
                outcomes, covers = [screen.outcome(mark, effort, stages) for mark in split], []
            goal = self._in_common(split, outcomes) if self._splits and not any(covers) else None
            if (
                goal
                and shortlist.wants(goal, effort)
                and (proof := self._either_way(split, goal, stages, effort.moves))
            ):
                shortlist.offer(proof)
            if shortlist.is_closed():
                return

    def _in_common(self, split: list[Mark], outcomes: list[Proof | Harmless]) -> Mark | None:
        """Of the new marks that all the cases make, the one that leaves the fewest values."""
        cases, goals = [found for found in outcomes if isinstance(found, Harmless)], []
        if len(cases) < len(outcomes):
            return None
        for var in cases[0].removed.keys() & cases[-1].removed.keys() - {split[0][0]}:
            removed = self.grid[var] & ~PENCIL
            for case in cases:
                removed &= case.removed.get(var, 0)
            if removed:
                goals.append(((self.grid[var] & ~removed & ~PENCIL).bit_count(), var, ~removed))
        return min(goals)[1:] if goals else None

    def _either_way(self, split: list[Mark], goal: Mark, stages: list[int], moves: int) -> Proof | None:
        branches = []
        for mark in split:
            with Supposition(self.position, self.tracer, mark) as supposition:
                supposition.follow(stages, moves)
                if self.grid[goal[0]] & ~goal[1] and not supposition.contradiction:
                    return None
                branches.append(supposition.cut(goal))
        return agreement(self.tracer, split[0][0], goal, branches, self._inner)

    def _nested(self, levels: int) -> Proof | None:
        """Suppose the marks with the most consequences, and allow what-ifs inside."""
        known = {mark: found for mark, found in self._screen.harmless[EXHAUST].items() if self._is_open(mark)}
        found: list[Proof] = []
        deadline = UNLIMITED
        for mark in sorted(known, key=lambda mark: -len(known[mark].removed)):
            if proof := self._suppose_deeply(mark, levels):
                found.append(proof)
                deadline = min(deadline, self.position.work + NESTED_PATIENCE)
            if self.position.work > deadline:
                break
        return min(found, key=lambda proof: proof.step.length, default=None)

    def _suppose_deeply(self, mark: Mark, levels: int) -> Proof | None:
        inner = WhatIfs(self.position, self.tracer, self._spend, self._splits, inner=True)
        focus = self.grid.board.places[mark[0]]
        with Supposition(self.position, self.tracer, mark) as supposition:
            while True:
                supposition.follow(EXHAUST.stages(self.position.agenda), UNLIMITED)
                if supposition.contradiction:
                    break
                if not (proof := inner.flat(focus) or inner.nested(levels)):
                    return None
                supposition.make(proof)
            branch = supposition.cut()
        return refutation(self.tracer, mark, branch, self._inner)
