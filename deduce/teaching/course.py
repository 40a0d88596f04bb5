"""A short path through a genre: its rules, the ideas that matter most, then whole puzzles."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean
from typing import NamedTuple

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Example, Lesson, Technique
from deduce.core.trace import Step
from deduce.editing.publishing import specimen_for
from deduce.formats.example import pose
from deduce.grading.grade import grade
from deduce.narration.figures import tidied
from deduce.narration.walkthrough import Figure, Passage, prose
from deduce.teaching.marking import scene_of
from deduce.teaching.repertoire import SMALL, is_set_in, puzzles_in, solve_of, taught_genres

__all__ = ["Course", "chosen", "course_of", "genre_called", "puzzles_of", "rules_of", "taught_genres"]

LENGTH = 10
"""The most lessons in a course."""
TIER_WEIGHT = 2
"""A step counts this many times more for each tier: the rare hard step is where a learner is stuck."""


class Course(NamedTuple):
    genre: Genre
    lessons: tuple[Lesson, ...]


def genre_called(name: str | Puzzle | Genre) -> Genre:
    """One of the catalogue's, or one that an example declares."""
    if not isinstance(name, str):
        return catalogue.genre_of(name) if isinstance(name, Puzzle) else name
    try:
        return catalogue.genre_named(name)
    except InputError:
        for genre in taught_genres().values():
            if catalogue.plain(name) == catalogue.plain(genre.name):
                return genre
        raise


def course_of(name: str | Puzzle | Genre) -> Course:
    """As its home pins it, or else from the solves of its examples. Pass a puzzle of a genre that has none."""
    genre = genre_called(name)
    if genre.course:
        return Course(genre, tuple(dict.fromkeys(map(catalogue.lesson_named, genre.course))))
    puzzles = [*puzzles_in(genre).values()] or ([name] if isinstance(name, Puzzle) else [])
    small = [puzzle for puzzle in puzzles if puzzle.rows * puzzle.cols <= SMALL] or puzzles[:1]
    own = [each for each in catalogue.techniques().values() if is_set_in(each, genre)]
    lessons = chosen(map(solve_of, small)) or sorted(own, key=lambda each: each.tier)[:LENGTH]
    return Course(genre, tuple(lessons))


def chosen(solves: Iterable[Sequence[Step]], length: int = LENGTH) -> list[Lesson]:
    """The techniques that carry most of these solves, by tier and then in the order that they come up."""
    known = catalogue.lessons()
    share: dict[Lesson, float] = {}
    debuts: dict[Lesson, list[float]] = {}
    for steps in solves:
        used = [known[step.technique] for step in steps]
        # What one solve does fifty times is not fifty times as important.
        weights = {lesson: count**0.5 * TIER_WEIGHT ** min(lesson.tier, 3) for lesson, count in Counter(used).items()}
        for lesson, weight in weights.items():
            share[lesson] = share.get(lesson, 0) + weight / sum(weights.values())
            debuts.setdefault(lesson, []).append(used.index(lesson) / len(used))
    ideas = [lesson for lesson in share if not lesson.bookkeeping]
    best = sorted(ideas, key=lambda lesson: -share[lesson])[:length]
    return sorted(best, key=lambda lesson: (lesson.tier, not isinstance(lesson, Technique), fmean(debuts[lesson])))


def rules_of(name: str | Puzzle | Genre) -> list[Passage]:
    """The rules, and a finished grid that keeps them: the genre's specimen, or else its smallest puzzle."""
    genre = genre_called(name)
    own = [*puzzles_in(genre).values(), *([name] if isinstance(name, Puzzle) else [])]
    if not (own := own or [pose(example) for example in _examples(genre)]):
        raise InputError(f"{genre.title} has no example to teach from")
    puzzle = min(own, key=lambda puzzle: puzzle.rows * puzzle.cols)
    scene = scene_of(replace(puzzle, marks={}))
    rules = Passage(prose(scene.puzzle["credit"]), tuple(map(prose, scene.puzzle["rules"])))
    if specimen := specimen_for(puzzle):
        return [rules, specimen]
    figures = Figure(scene, "A puzzle."), Figure(tidied(scene.after(solve_of(puzzle))), "Its answer.")
    return [rules, Passage(prose("Check each rule on this answer."), figures=figures)]


def _examples(genre: Genre) -> list[Example]:
    own = (each.example for each in catalogue.techniques().values() if is_set_in(each, genre))
    return [*filter(None, [genre.specimen]), *own]


def puzzles_of(name: str | Puzzle | Genre) -> dict[str, Puzzle]:
    """The genre's examples by name, easiest first. Large ones come last, and are not graded for it."""
    return dict(sorted(puzzles_in(genre_called(name)).items(), key=lambda pair: _difficulty(pair[1])))


@cache
def _difficulty(puzzle: Puzzle) -> tuple[bool, float]:
    cells = puzzle.rows * puzzle.cols
    return (True, cells) if cells > SMALL else (False, grade(puzzle).score or 0)
