"""New puzzles with one solution, at a chosen level."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

from deduce import catalogue, library
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.core.wording import listed
from deduce.engine.collector import seldom_collecting
from deduce.engine.solver import Progress
from deduce.explaining import explain
from deduce.grading.grade import grade
from deduce.grading.scale import LEVELS
from deduce.oracle.oracle import Oracle
from deduce.setting.answers import Answers
from deduce.setting.digging import ANY_MEANS, clue_groups, dig, is_sound, up_to, without, yields_to

SIDES = range(4, 21)
TRIES = 60
GRADING_BUDGET = 600_000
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
            raise InputError(f"{self.needs.name} is not a technique of {genre}")


@seldom_collecting()
def generate(request: Request, random: Random, tries: int = TRIES, progress: Progress | None = None) -> Puzzle:
    """Raises Unmet when its tries run out."""
    fallback = None
    with Oracle(catalogue.board_of(request.blank)) as oracle:
        answers = Answers(oracle, random)
        for done in range(tries):
            if progress:
                progress(done, tries)
            full = answers.fully_clued()
            if full and (puzzle := _draft(request, full, random)) and _uses(puzzle, request.needs):
                if _cannot_do_without(puzzle, request.needs):
                    return puzzle
                fallback = fallback or puzzle
            if fallback and done >= tries // 6:
                return fallback
    wishes = [f"at level {request.level}"] * bool(request.level) + ["with symmetric clues"] * request.symmetric
    wishes += [f"that needs {request.needs.name}"] if request.needs else []
    size = f"{request.blank.cols}x{request.blank.rows}"
    raise Unmet(f"found no {size} {request.blank.genre} {listed(wishes)} in {tries} tries; try another size or level")


def _draft(request: Request, full: Puzzle, random: Random) -> Puzzle | None:
    """Dig with ever harder techniques allowed, until the puzzle is as hard as it was asked to be."""
    groups = clue_groups(full, random, request.symmetric)
    full = without(full, {name for group in groups if not group <= full.clues.keys() for name in group})
    if request.symmetric and not is_sound(full, ANY_MEANS):
        return None

    @cache
    def level_of(number: int) -> int:
        return grade(drafts[number], budget=GRADING_BUDGET).level or LEVELS[-1] + 1

    drafts = [full]
    for tier in _tiers(request):
        drafts += dig(drafts[-1], groups, tier)
        if request.level and level_of(len(drafts) - 1) >= request.level:
            break
    if not request.level:
        return drafts[-1]
    return _sparsest_at(request.level, drafts, level_of)


def _tiers(request: Request) -> Iterator[int]:
    needed = request.needs.tier if isinstance(request.needs, Technique) else ANY_MEANS
    if not request.level:
        yield max(2, needed) if request.needs else 3
    else:
        yield from range(max(min(request.level, 3), 2, needed if request.needs else 0), ANY_MEANS + 1)


def _sparsest_at(level: int, drafts: list[Puzzle], level_of: Callable[[int], int]) -> Puzzle | None:
    """Fewer clues nearly always make a puzzle harder, so the drafts can be searched by halves."""
    last = len(drafts) - 1
    if level_of(last) > level:
        last = bisect_right(range(last), level, key=level_of) - 1
    return drafts[last] if last >= 0 and level_of(last) == level else None


def _uses(puzzle: Puzzle, lesson: Lesson | None) -> bool:
    """Whether the walkthrough uses it, and at some point nothing easier would do."""
    if lesson is None:
        return True
    if not lesson.bookkeeping and lesson.name not in grade(puzzle, budget=GRADING_BUDGET).techniques:
        return False
    trace = explain(puzzle, budget=GRADING_BUDGET)
    return trace.status == "solved" and any(step.technique == lesson.name for step in trace.steps)


def _cannot_do_without(puzzle: Puzzle, lesson: Lesson | None) -> bool:
    return lesson is None or not yields_to(puzzle, [other for other in up_to(lesson.tier) if other is not lesson])
