"""Positions in which a technique is the next step."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from deduce import catalogue
from deduce.core.layer import PENCIL
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.core.trace import Step
from deduce.formats.example import pose
from deduce.formats.marks import as_masks
from deduce.oracle.oracle import Oracle
from deduce.puzzles import library
from deduce.puzzles.orientation import turns
from deduce.setting.answers import Answers
from deduce.setting.digging import ANY_MEANS, clue_groups, dig
from deduce.solving.auditing import steps_at
from deduce.teaching.rehearsal import Rehearsal

COUNT = 2
TRIES = 4
VARIABLES = 250
"""Generating is slow on a large board, so the tries on one may hold only this many variables in all."""
SIDE = 6
SMALL = 100
"""Larger examples take too long to search, and are too much to look at."""
WORK = 150_000
"""The work spent on rehearsing the puzzles of one source: about a second."""


class Practice(NamedTuple):
    puzzle: Puzzle
    """With the marks made so far."""
    step: Step
    is_whole: bool = True
    """A whole puzzle has one solution, and can be taken further. A fragment shows this one step."""


def practice(lesson: Lesson, seed: int = 0, count: int = COUNT) -> list[Practice]:
    """From freshly generated puzzles where that works; else from our examples; else the lesson's own, turned."""
    random = Random(seed)
    found = islice(chain(_rehearsed(lesson, random), _fragments(lesson, random)), count)
    return [each._replace(puzzle=replace(each.puzzle, title=f"Practice: {lesson.title}")) for each in found]


def _rehearsed(lesson: Lesson, random: Random) -> Iterator[Practice]:
    for puzzles in (_fresh(lesson, random), _examples(lesson, random)):
        work = 0
        for puzzle in puzzles:
            rehearsal = Rehearsal(random.choice(turns(puzzle)).puzzle(puzzle), lesson, random)
            if found := rehearsal.find():
                yield Practice(*found)
            # A lesson with no example has no fragments to fall back on.
            if (work := work + rehearsal.work) > WORK and lesson.example:
                break


def _fresh(lesson: Lesson, random: Random) -> Iterator[Puzzle]:
    """Puzzles that keep only the clues needed by someone who knows this technique and the easier ones.

    Some are built round the lesson's example, which suits a rare pattern, and some from a blank grid.
    """
    example = pose(lesson.example) if lesson.example else Puzzle("kurodoko", SIDE, SIDE)
    if not catalogue.genre_of(example).generates:
        return
    side = max(example.rows, example.cols, SIDE)
    tier, also = (max(1, lesson.tier - 1), [lesson]) if isinstance(lesson, Technique) else (ANY_MEANS, [])
    for start in (example, Puzzle(example.genre, side, side, rules=example.rules)):
        board = catalogue.board_of(start)
        with Oracle(board) as oracle:
            answers = Answers(oracle, random, as_masks(board, start.marks))
            for _ in range(min(TRIES, VARIABLES // len(board.names))):
                if full := answers.fully_clued():
                    yield [full, *dig(full, clue_groups(full, random, False, kept=start.clues), tier, also)][-1]


def _examples(lesson: Lesson, random: Random) -> list[Puzzle]:
    """Each several times over, since it is turned and filled in differently each time."""
    fitting = [puzzle for puzzle in library.examples().values() if library.applies(lesson, puzzle)]
    if not (own := lesson.example):  # Looking for what-ifs is quick only on small grids of two-valued marks.
        small = [puzzle for puzzle in fitting if puzzle.rows * puzzle.cols <= SIDE**2 and not _has_digits(puzzle)]
        return [puzzle for _ in range(2 * TRIES) for puzzle in random.sample(small, len(small))]
    small = [puzzle for puzzle in fitting if puzzle.rows * puzzle.cols <= SMALL] * COUNT
    return sorted(random.sample(small, len(small)), key=lambda puzzle: puzzle.genre != own.genre)


def _has_digits(puzzle: Puzzle) -> bool:
    return any(layer.blank & PENCIL for layer in catalogue.board_of(puzzle).layers)


def _fragments(lesson: Lesson, random: Random) -> Iterator[Practice]:
    if not isinstance(lesson, Technique):
        return
    example = pose(lesson.example)
    same, *others = turns(example)
    turned = [turn.puzzle(example) for turn in random.sample(others, len(others)) or [same]]
    for puzzle in turned[:COUNT]:
        if found := Rehearsal(puzzle, lesson, random).find():
            yield Practice(*found, is_whole=False)
    for puzzle in turned:  # As the example stands, though easier steps may be left in it.
        board = catalogue.board_of(puzzle)
        for step in islice(steps_at(board, as_masks(board, puzzle.marks), lesson), 1):
            yield Practice(puzzle, step, is_whole=False)
