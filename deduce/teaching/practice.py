"""Positions in which a technique is the next step."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from deduce import catalogue, library
from deduce.auditing import steps_at
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.core.trace import Step
from deduce.engine.collector import seldom_collecting
from deduce.formats.example import pose
from deduce.formats.marks import as_masks
from deduce.oracle.oracle import Oracle
from deduce.orientation import turns
from deduce.setting.answers import Answers
from deduce.setting.digging import ANY_MEANS, clue_groups, dig
from deduce.teaching.rehearsal import Rehearsal

COUNT = 2
TRIES = 8
SMALL = 100
"""Larger examples take too long to search, and are too much to look at."""
WORK = 240_000
"""The work spent on rehearsing puzzles for one lesson: a second or two."""
WHAT_IF_GRID = Puzzle("kurodoko", 6, 6)


class Practice(NamedTuple):
    puzzle: Puzzle
    """With the marks made so far."""
    step: Step
    is_whole: bool = True
    """A whole puzzle has one solution, and can be taken further. A fragment shows this one step."""


@seldom_collecting()
def practice(lesson: Lesson, seed: int = 0, count: int = COUNT) -> list[Practice]:
    """From freshly generated puzzles where that works; else from our examples; else the lesson's own, turned."""
    random = Random(seed)
    found = islice(chain(_rehearsed(lesson, random), _fragments(lesson, random)), count)
    return [each._replace(puzzle=replace(each.puzzle, title=f"Practice: {lesson.title}")) for each in found]


def _rehearsed(lesson: Lesson, random: Random) -> Iterator[Practice]:
    work = 0
    for puzzle in chain(_fresh(lesson, random), _examples(lesson, random)):
        rehearsal = Rehearsal(random.choice(turns(puzzle)).puzzle(puzzle), lesson, random)
        if found := rehearsal.find(WORK // TRIES):
            yield Practice(*found)
        if (work := work + rehearsal.work) > WORK and isinstance(lesson, Technique):
            return


def _fresh(lesson: Lesson, random: Random) -> Iterator[Puzzle]:
    """Puzzles generated round the lesson's example, which makes it likely that they need its technique."""
    start = pose(lesson.example) if lesson.example else WHAT_IF_GRID
    if not catalogue.genre_named(start.genre).generates:
        return
    board = catalogue.board_of(start)
    tier, also = (max(1, lesson.tier - 1), [lesson]) if isinstance(lesson, Technique) else (ANY_MEANS, [])
    with Oracle(board) as oracle:
        answers = Answers(oracle, random, as_masks(board, start.marks))
        for _ in range(TRIES):
            if full := answers.fully_clued():
                *_, puzzle = full, *dig(full, clue_groups(full, random, False, kept=start.clues), tier, also)
                yield puzzle


def _examples(lesson: Lesson, random: Random) -> list[Puzzle]:
    """Those of the lesson's own genre first; for a lesson that has none, the smallest first."""
    fitting = [
        puzzle
        for puzzle in library.examples().values()
        if puzzle.rows * puzzle.cols <= SMALL and library.applies(lesson, puzzle)
    ]
    shuffled, own = random.sample(fitting * COUNT, len(fitting) * COUNT), lesson.example
    return sorted(shuffled, key=lambda puzzle: puzzle.genre != own.genre if own else puzzle.rows * puzzle.cols)


def _fragments(lesson: Lesson, random: Random) -> Iterator[Practice]:
    if not isinstance(lesson, Technique):
        return
    example = pose(lesson.example)
    same, *others = turns(example)
    turned = [turn.puzzle(example) for turn in random.sample(others, len(others)) or [same]]
    for puzzle in turned[:COUNT]:
        if found := Rehearsal(puzzle, lesson, random).find(WORK // TRIES):
            yield Practice(*found, is_whole=False)
    for puzzle in turned:  # As the example stands, though easier steps may be left in it.
        board = catalogue.board_of(puzzle)
        for step in islice(steps_at(board, as_masks(board, puzzle.marks), lesson), 1):
            yield Practice(puzzle, step, is_whole=False)
