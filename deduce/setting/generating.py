"""New puzzles with one solution, at a chosen level."""

from bisect import bisect_left
from collections.abc import Collection, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from itertools import count
from math import inf
from random import Random

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.core.wording import listed
from deduce.engine.lessons import BROKEN_RULE
from deduce.engine.solver import Progress
from deduce.grading.grade import grade
from deduce.grading.scale import LEVELS, level
from deduce.oracle.oracle import Oracle, Undecided
from deduce.puzzles import library
from deduce.setting.answers import Answers, laid_out
from deduce.setting.digging import ANY_MEANS, clue_groups, dig, up_to, without, yields_to
from deduce.solving.explaining import explain

SIDES = range(4, 21)
CELLS_TRIED = 6000
"""Shared out among the tries, so that large grids get fewer."""
CLIMBS = 5
"""An answer is given up after this many tries in a row have made its puzzle no harder."""
FIRST_TIERS = {1: 2, 2: 3, 3: 4, 4: 4, 5: ANY_MEANS}
TRIES_A_TIER = 2
WORK_A_CELL = 4000
"""A draft that takes more work than this to solve is no pleasure, and is passed over."""


class Unmet(Exception):
    """No puzzle was found that meets the request."""


def covered_genres() -> list[str]:
    """Those whose puzzles are nothing but clues that can be read off an answer."""
    return sorted(name for name, genre in catalogue.genres().items() if genre.generates)


@dataclass(frozen=True)
class Request:
    blank: Puzzle
    level: int | None = None
    needs: Lesson | None = None
    symmetric: bool = False

    def __post_init__(self) -> None:
        genre, covered = self.blank.genre, covered_genres()
        if genre not in covered:
            others = listed(sorted(catalogue.genres().keys() - covered), "or")
            raise InputError(f"generate covers {listed(covered)}; it does not cover {others}")
        if self.blank.rows not in SIDES or self.blank.cols not in SIDES:
            raise InputError(f"generate makes grids of {SIDES[0]} to {SIDES[-1]} cells a side")
        if self.level is not None and self.level not in LEVELS:
            raise InputError(f"a level is 1 to 5, not {self.level}")
        if self.needs and self.needs not in library.lessons_of(genre):
            raise InputError(f"{self.needs.name} is not a technique of {genre}; `deduce learn` lists them by genre")
        if self.needs is BROKEN_RULE:
            raise InputError(f"{BROKEN_RULE.name} is never a step in solving a puzzle that has a solution")

    @property
    def tries(self) -> int:
        return max(CLIMBS, CELLS_TRIED // (self.blank.rows * self.blank.cols))

    def tier(self, tried: int) -> int:
        """The hardest techniques that a draft may call for. Gentler ones are tried first."""
        if self.needs and not isinstance(self.needs, Technique):
            return ANY_MEANS
        if not self.level:
            return max(1, self.needs.tier - 1) if self.needs else 3
        first = FIRST_TIERS[self.level]
        return min(ANY_MEANS, (min(first, self.needs.tier - 1) if self.needs else first) + tried // TRIES_A_TIER)

    def __str__(self) -> str:
        wishes = [f"at level {self.level}"] * bool(self.level) + ["with symmetric clues"] * self.symmetric
        wishes += [f"that needs {self.needs.name}"] if self.needs else []
        return " ".join((f"{self.blank.cols}x{self.blank.rows}", catalogue.genre_of(self.blank).title, *wishes))


def generate(
    request: Request, random: Random, made: Collection[Puzzle] = (), progress: Progress | None = None
) -> Puzzle:
    """A puzzle that is not among those already `made`. Raises Unmet when its tries run out."""
    with closing(_fully_clued(request, random)) as fulls:
        setter = _Setter(request, random, fulls)
        for tried in range(request.tries):
            if progress:
                progress(tried, request.tries)
            try:
                puzzle = setter.attempt(tried)
            except Undecided:
                continue
            if puzzle and puzzle not in made and (not request.needs or _needs(puzzle, request.needs)):
                return puzzle
    raise Unmet(f"found no {'other ' * bool(made)}{request} in {request.tries} tries; try another size, level or seed")


def _fully_clued(request: Request, random: Random) -> Generator[Puzzle | None, None, None]:
    """One try after another at a puzzle with every clue. Each has a layout of its own, if the genre has layouts."""
    while True:
        layout = laid_out(request.blank, random, request.symmetric)
        with Oracle(catalogue.board_of(layout)) as oracle:
            answers = Answers(oracle, random, symmetric=request.symmetric)
            for _ in [0] if layout.clues else count():
                try:
                    full = answers.fully_clued()
                except Undecided:
                    full = None
                yield full


class _Setter:
    """Digs a draft; while it is too easy, puts a few clues back and digs elsewhere, keeping the harder of the two."""

    def __init__(self, request: Request, random: Random, fulls: Iterator[Puzzle | None]) -> None:
        self.request, self.random, self.fulls = request, random, fulls
        self.full: Puzzle | None = None
        self.best, self.best_score, self.setbacks = request.blank, 0.0, 0

    def attempt(self, tried: int) -> Puzzle | None:
        if not self.full or self.setbacks >= CLIMBS:
            self.full = next(self.fulls)
            if not self.full:
                return None
            self.best, self.best_score, self.setbacks = self.full, 0.0, 0
        self.setbacks += 1
        drafts, wanted = self._drafts(self.full, self.request.tier(tried)), self.request.level
        if not wanted:
            self.best = drafts[-1]
            return self.best
        score = cache(lambda number: _score(drafts[number]))
        last = len(drafts) - 1
        if score(last) >= _ceiling(wanted):
            # Fewer clues nearly always make a puzzle harder, so the drafts can be searched by halves.
            last = max(0, bisect_left(range(last), _ceiling(wanted), key=score) - 1)
        if score(last) >= _ceiling(wanted):
            self.best = drafts[last]
            return None
        if score(last) > self.best_score:
            self.best, self.best_score, self.setbacks = drafts[last], score(last), 0
        return drafts[last] if level(score(last)) == wanted else None

    def _drafts(self, full: Puzzle, tier: int) -> list[Puzzle]:
        groups = clue_groups(full, self.random, self.request.symmetric)
        standing = {name for name, _ in full.clues.items() & self.best.clues.items()}
        kept = [group for group in groups if group <= standing]
        gone = [group for group in groups if not group <= standing]
        back = max(2, len(kept) // 3)
        start, needs = without(full, set().union(*gone[back:])), self.request.needs
        return [start, *dig(start, kept + gone[:back], tier, [needs] if isinstance(needs, Technique) else [])]


def _score(draft: Puzzle) -> float:
    score = grade(draft, budget=_budget(draft)).score
    return inf if score is None else score


def _ceiling(wanted: int) -> float:
    return wanted + 0.5 if wanted < LEVELS[-1] else inf


def _budget(draft: Puzzle) -> int:
    return WORK_A_CELL * draft.rows * draft.cols


def _needs(puzzle: Puzzle, lesson: Lesson) -> bool:
    """Whether the walkthrough uses it, and the lower tiers alone get stuck."""
    if yields_to(puzzle, up_to(lesson.tier - 1 if isinstance(lesson, Technique) else lesson.tier)):
        return False
    trace = explain(puzzle, budget=_budget(puzzle))
    return trace.status == "solved" and any(step.technique == lesson.name for step in trace.steps)
