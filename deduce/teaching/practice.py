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
from deduce.drawing.scene import Scene
from deduce.engine.solver import Solver
from deduce.engine.what_if import OutOfBudget
from deduce.formats.example import pose
from deduce.formats.marks import as_masks
from deduce.oracle.oracle import Oracle
from deduce.orientation import turns
from deduce.setting.answers import Answers
from deduce.setting.digging import ANY_MEANS, clue_groups, dig
from deduce.teaching.marking import scene_of

COUNT = 2
TRIES = 8
BUDGET = 60_000
SMALL = 81
"""Larger examples take too long to search, and are too much to look at."""


class Practice(NamedTuple):
    puzzle: Puzzle
    """With the marks made so far."""
    step: Step
    scene: Scene
    """The grid before the step."""


def practice(lesson: Lesson, seed: int = 0, count: int = COUNT) -> list[Practice]:
    """From freshly generated puzzles where that works; else from our examples; else the lesson's own, turned."""
    random = Random(seed)
    puzzles = chain(_fresh(lesson, random), _examples(lesson, random))
    found = (position for puzzle in puzzles if (position := _reached_in(puzzle, lesson)))
    return list(islice(chain(found, _turned(lesson, random)), count))


def _fresh(lesson: Lesson, random: Random) -> Iterator[Puzzle]:
    """Puzzles generated round the lesson's example, which makes it likely that they need its technique."""
    start = pose(lesson.example) if lesson.example else Puzzle("kurodoko", 6, 6)
    if not catalogue.genre_named(start.genre).generates:
        return
    board = catalogue.board_of(start)
    tier = lesson.tier if isinstance(lesson, Technique) else ANY_MEANS
    with Oracle(board) as oracle:
        answers = Answers(oracle, random, as_masks(board, start.marks))
        for _ in range(TRIES):
            if full := answers.fully_clued():
                *_, puzzle = full, *dig(full, clue_groups(full, random, False, kept=start.clues), tier)
                yield random.choice(turns(puzzle)).puzzle(puzzle)


def _examples(lesson: Lesson, random: Random) -> list[Puzzle]:
    fitting = [
        puzzle
        for puzzle in library.examples().values()
        if puzzle.rows * puzzle.cols <= SMALL and lesson in library.lessons_of(puzzle.genre)
    ]
    return random.sample(fitting, len(fitting))


def _reached_in(puzzle: Puzzle, lesson: Lesson) -> Practice | None:
    """Solve by the easiest steps, as hints do, until one of them is the technique."""
    board = catalogue.board_of(puzzle)
    solver = Solver(board, catalogue.techniques().values(), budget=BUDGET)
    printed = list(solver.grid.masks)
    solver.position.mark(as_masks(board, puzzle.marks))
    try:
        while (proof := solver.next_proof()) and proof.marks:
            if proof.step.technique == lesson.name:
                made = [(var, mask) for var, mask in enumerate(solver.grid.masks) if mask != printed[var]]
                marks = {at: frozenset(values) for at, values in solver.tracer.facts(made)}
                puzzle = replace(puzzle, marks=marks, title=f"Practice: {lesson.title}")
                return Practice(puzzle, proof.step, scene_of(puzzle))
            solver.position.mark(proof.marks)
    except OutOfBudget:
        pass
    return None


def _turned(lesson: Lesson, random: Random) -> Iterator[Practice]:
    if not isinstance(lesson, Technique):
        return
    example = pose(lesson.example)
    _, *others = turns(example)
    for turn in random.sample(others, len(others)):
        puzzle = turn.puzzle(example)
        board = catalogue.board_of(puzzle)
        for step in islice(steps_at(board, as_masks(board, puzzle.marks), lesson), 1):
            yield Practice(puzzle, step, scene_of(puzzle))
