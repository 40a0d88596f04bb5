"""New puzzles with one solution, at a chosen level."""

from bisect import bisect_left
from collections.abc import Collection
from functools import cache
from math import inf
from random import Random

from deduce import catalogue
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.engine.solver import Progress
from deduce.grading.grade import grade
from deduce.grading.scale import LEVELS, level
from deduce.setting.answers import Answers, Draft
from deduce.setting.digging import dig, spadefuls, without
from deduce.setting.means import ANY_MEANS, DEAR_TIER, Means
from deduce.setting.request import Request
from deduce.solving.explaining import explain

__all__ = ["Request", "Unmet", "generate"]

CELLS_TRIED = 6000
"""Shared out among the tries, so that large grids get fewer."""
CLIMBS = 5
"""An answer is given up after this many tries in a row have made its puzzle no harder."""
WORK_A_CELL = 4000
"""A draft that takes more work than this to solve is no pleasure, and is passed over."""


class Unmet(Exception):
    """No puzzle was found that meets the request."""


def generate(
    request: Request, random: Random, made: Collection[Puzzle] = (), progress: Progress | None = None
) -> Puzzle:
    """A puzzle that is not among those already `made`. Raises Unmet when its tries run out.

    `progress` is told how far each stage of each try has come.
    """
    tries = max(CLIMBS, CELLS_TRIED // (request.blank.rows * request.blank.cols))
    with Answers(request.blank, random, symmetric=request.symmetric, progress=progress) as answers:
        setter = _Setter(request, answers, progress)
        for tried in range(tries):
            puzzle = setter.attempt(request.tier(tried))
            if puzzle and puzzle not in made and (not request.needs or _needs(puzzle, request.needs)):
                return puzzle
    raise Unmet(f"found no {'other ' * bool(made)}{request} in {tries} tries; try another size, level or seed")


class _Setter:
    """Digs a draft; while it is too easy, puts a few clues back and digs elsewhere, keeping the harder of the two."""

    def __init__(self, request: Request, answers: Answers, progress: Progress | None) -> None:
        self.request, self.answers, self.random, self.progress = request, answers, answers.random, progress
        self.also = [request.needs] if isinstance(request.needs, Technique) else []
        self.full: Draft | None = None
        self.best, self.best_score, self.setbacks = request.blank, 0.0, 0
        self.score = cache(self._score)

    def attempt(self, tier: int) -> Puzzle | None:
        if not self.full or self.setbacks >= CLIMBS:
            self.full = self.answers.fully_clued(Means(min(max(tier, 2), DEAR_TIER - 1)))
            if not self.full:
                return None
            self.best, self.best_score, self.setbacks = self.full.puzzle, 0.0, 0
        self.setbacks += 1
        drafts, wanted, score = self._drafts(self.full, tier), self.request.level, self.score
        if not wanted:
            self.best = drafts[-1]
            return self.best
        last = len(drafts) - 1
        if score(drafts[last]) >= _ceiling(wanted):
            # Fewer clues nearly always make a puzzle harder, so the drafts can be searched by halves.
            last = max(0, bisect_left(drafts, _ceiling(wanted), hi=last, key=score) - 1)
        if score(draft := drafts[last]) >= _ceiling(wanted):
            self.best = draft
            return None
        if score(draft) > self.best_score:
            self.best, self.best_score, self.setbacks = draft, score(draft), 0
        return draft if level(score(draft)) == wanted else None

    def _drafts(self, full: Draft, tier: int) -> list[Puzzle]:
        """Ever harder ones."""
        order = spadefuls(full.puzzle, self.random, self.request.symmetric)
        if not order:
            stiffer = [full, *self.answers.stiffened(full, Means(tier, self.also))]
            self.full = stiffer[-1]
            return [draft.puzzle for draft in stiffer]
        standing = dict(self.best.clues)
        gone = [each for each in order if not each.left_of(standing)]
        back = max(2, (len(order) - len(gone)) // 3)
        gone = self.random.sample(gone, len(gone))
        order = [each for each in order if each.left_of(standing)] + gone[:back]
        drafts = [without(full.puzzle, gone[back:])]
        named = Means(DEAR_TIER - 1 if tier >= ANY_MEANS else tier, self.also)
        drafts += dig(drafts[0], order, named.finish, progress=self.progress)
        if tier >= ANY_MEANS:
            for draft in dig(drafts[-1], order, Means(tier).finish, 1, self.progress):
                drafts.append(draft)
                if self._is_hard_enough(draft):
                    break
        return drafts

    def _is_hard_enough(self, draft: Puzzle) -> bool:
        """What-ifs are let in one clue at a time, so that a puzzle has no more of them than was asked for."""
        wanted, needs = self.request.level, self.request.needs
        if wanted and self.score(draft) >= _ceiling(wanted):
            return True
        return (not wanted or self.score(draft) >= wanted - 0.5) and (not needs or _needs(draft, needs))

    def _score(self, draft: Puzzle) -> float:
        score = grade(draft, budget=_budget(draft), progress=self.progress).score
        return inf if score is None else score


def _ceiling(wanted: int) -> float:
    return wanted + 0.5 if wanted < LEVELS[-1] else inf


def _budget(draft: Puzzle) -> int:
    return min(WORK_A_CELL * draft.rows * draft.cols, catalogue.genre_of(draft).budget)


def _needs(puzzle: Puzzle, lesson: Lesson) -> bool:
    """Whether the walkthrough uses it, and the lower tiers alone get stuck."""
    if Means(lesson.tier - 1 if isinstance(lesson, Technique) else lesson.tier).finish(puzzle):
        return False
    trace = explain(puzzle, budget=_budget(puzzle))
    return trace.status == "solved" and any(step.technique == lesson.name for step in trace.steps)
