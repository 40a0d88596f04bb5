"""Positions in which a technique is the next step."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from deduce import catalogue
from deduce.core.genre import Genre
from deduce.core.layer import PENCIL
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.core.trace import Step
from deduce.drawing.scene import narrowed
from deduce.engine.lessons import BROKEN_RULE
from deduce.formats.example import pose
from deduce.formats.marks import as_masks
from deduce.puzzles import library
from deduce.puzzles.orientation import turns
from deduce.setting.answers import Answers, printed
from deduce.setting.digging import dig, spadefuls
from deduce.setting.means import ANY_MEANS, Means
from deduce.solving.auditing import steps_at
from deduce.teaching.marking import scene_of
from deduce.teaching.rehearsal import Rehearsal
from deduce.teaching.repertoire import SMALL, Subject, genre_called, is_set_in, puzzles_in, smaller, solve_of
from deduce.teaching.stages import Stage, arguments, stages_of
from deduce.teaching.tasks import task_of

COUNT = 2
TRIES = 4
VARIABLES = 250
"""Generating is slow on a large board, so the tries on one may hold only this many variables in all."""
SIDE = 6
REPAIRS = 12
WORK = 150_000
"""The work spent on rehearsing the puzzles of one source: about a second."""


class Practice(NamedTuple):
    puzzle: Puzzle
    """With the marks made so far."""
    step: Step
    is_whole: bool = True
    """A whole puzzle has one solution, and can be taken further. A fragment shows this one step."""

    @property
    def key(self) -> str:
        """Tells positions apart."""
        marks = sorted((at, sorted(map(str, values))) for at, values in self.puzzle.marks.items())
        puzzle = self.puzzle
        return sha256(repr((sorted(puzzle.clues.items()), puzzle.regions, puzzle.drawn, marks)).encode()).hexdigest()[
            :12
        ]

    @property
    def task(self) -> str:
        return task_of(self.puzzle, self.step)

    @property
    def stages(self) -> tuple[Stage, ...]:
        """The answer, worked."""
        return stages_of(arguments([self.step], scene_of(self.puzzle)))


def practice(
    lesson: Lesson, seed: int = 0, count: int = COUNT, genre: Subject | None = None, seen: Collection[str] = ()
) -> list[Practice]:
    """Different positions, in a genre if it has any. Those whose keys have been `seen` come only when no others do."""
    found: dict[str, Practice] = {}
    for positions in _sources(lesson, Random(seed), genre):
        old: dict[str, Practice] = {}
        for each in positions:
            (old if each.key in seen else found).setdefault(each.key, each)
            if len(found) == count:
                break
        if found := found or old:
            break
    title = f"Practice: {lesson.title}"
    return [each._replace(puzzle=replace(each.puzzle, title=title)) for each in islice(found.values(), count)]


def _sources(lesson: Lesson, random: Random, subject: Subject | None) -> Iterator[Iterator[Practice]]:
    """The genre's positions, and then any genre's. In each, the best kind comes first."""
    genre = genre_called(subject) if subject else None
    if genre and (stock := _stocked(lesson, random, genre)):
        yield chain(
            _rehearsed(lesson, random, stock),
            _fragments(lesson, random) if is_set_in(lesson, genre) else (),
            _by_chance(lesson, random, stock[:COUNT]),
        )
    elif genre and subject:
        own = [puzzle for puzzle in smaller(puzzles_in(subject).values()) if library.applies(lesson, puzzle)]
        example = pose(lesson.example) if lesson.example and is_set_in(lesson, genre) else None
        is_known = genre.name in catalogue.genres() and (example or own)
        fresh = _fresh(lesson, random, example or Puzzle(genre.name, SIDE, SIDE)) if is_known else ()
        yield chain(
            _rehearsed(lesson, random, fresh),
            _rehearsed(lesson, random, _shuffled(lesson, random, own)),
            _moments(lesson, random, own),
            _fragments(lesson, random) if example else (),
            _by_chance(lesson, random, own),
        )
    start = pose(lesson.example) if lesson.example else Puzzle("kurodoko", SIDE, SIDE)
    stock = _stocked(lesson, random, catalogue.genre_of(start))
    fitting = [puzzle for puzzle in library.examples().values() if not stock and library.applies(lesson, puzzle)]
    yield chain(
        _rehearsed(lesson, random, stock or _fresh(lesson, random, start)),
        _rehearsed(lesson, random, _shuffled(lesson, random, fitting)),
        _fragments(lesson, random),
    )


def _stocked(lesson: Lesson, random: Random, genre: Genre) -> list[Puzzle]:
    """A genre that is slow to generate and to solve has small stored puzzles, which stand in for all others."""
    stock = library.stock(genre.name) if catalogue.genres().get(genre.name) is genre else []
    return [puzzle for puzzle in random.sample(stock, len(stock)) if library.applies(lesson, puzzle)]


def _rehearsed(lesson: Lesson, random: Random, puzzles: Iterable[Puzzle]) -> Iterator[Practice]:
    work = 0
    for puzzle in puzzles:
        rehearsal = Rehearsal(random.choice(turns(puzzle)).puzzle(puzzle), lesson, random)
        if found := rehearsal.find():
            yield Practice(*found)
        # A lesson with no example has no fragments to fall back on.
        if (work := work + rehearsal.work) > WORK and lesson.example:
            break


def _fresh(lesson: Lesson, random: Random, example: Puzzle) -> Iterator[Puzzle]:
    """Puzzles that keep only the clues needed by someone who knows this technique and the easier ones.

    Some are built round an example, which suits a rare pattern, and some from a blank grid.
    """
    if not ((genre := catalogue.genre_of(example)).generates and genre.recipe.on_demand):
        return
    side = max(example.rows, example.cols, SIDE)
    means = Means(max(1, lesson.tier - 1), [lesson]) if isinstance(lesson, Technique) else Means(ANY_MEANS)
    for start in (example, Puzzle(example.genre, side, side, rules=example.rules)):
        board = catalogue.board_of(start)
        with Answers(start, random, as_masks(board, start.marks)) as answers:
            for _ in range(min(TRIES, VARIABLES // len(board.names))):
                if draft := answers.fully_clued(Means(3), REPAIRS):
                    full = draft.puzzle
                    yield [full, *dig(full, spadefuls(full, random, kept=printed(start)), means.finish)][-1]


def _shuffled(lesson: Lesson, random: Random, fitting: list[Puzzle]) -> list[Puzzle]:
    """Examples, each several times over, since it is turned and filled in differently each time."""
    if not (own := lesson.example):  # Looking for what-ifs is quick only on small grids of two-valued marks.
        small = [puzzle for puzzle in fitting if puzzle.rows * puzzle.cols <= SIDE**2]
        quick = [puzzle for puzzle in small if not _has_digits(puzzle)] or small or fitting * (lesson is BROKEN_RULE)
        return [puzzle for _ in range(2 * TRIES) for puzzle in random.sample(quick, len(quick))]
    small = [puzzle for puzzle in fitting if puzzle.rows * puzzle.cols <= SMALL] * COUNT
    return sorted(random.sample(small, len(small)), key=lambda puzzle: puzzle.genre != own.genre)


def _moments(lesson: Lesson, random: Random, puzzles: list[Puzzle]) -> Iterator[Practice]:
    """Where the walkthrough of an example uses the lesson, though other steps may be open there too."""
    for puzzle in random.sample(puzzles, len(puzzles)) * TRIES:
        steps, moments = solve_of(puzzle), []
        for number in (number for number, step in enumerate(steps) if step.technique == lesson.name):
            known = narrowed({}, (fact for step in steps[:number] for fact in step.conclusions))
            moment = replace(puzzle, marks={at: frozenset(values) for at, values in known.items()})
            moments.append(random.choice(turns(moment)).puzzle(moment))
        random.shuffle(moments)
        if isinstance(lesson, Technique):
            yield from _as_they_stand(lesson, moments, is_whole=True)
        else:
            yield from _rehearsed(lesson, random, moments[:1])


def _by_chance(lesson: Lesson, random: Random, puzzles: list[Puzzle]) -> Iterator[Practice]:
    for puzzle in puzzles * TRIES:
        rehearsal = Rehearsal(random.choice(turns(puzzle)).puzzle(puzzle), lesson, random)
        if found := next(filter(None, (rehearsal.find_among_others() for _ in range(TRIES))), None):
            yield Practice(*found)


def _as_they_stand(technique: Technique, puzzles: list[Puzzle], is_whole: bool) -> Iterator[Practice]:
    for puzzle in puzzles:
        board = catalogue.board_of(puzzle)
        for step in islice(steps_at(board, as_masks(board, puzzle.marks), technique), 1):
            yield Practice(puzzle, step, is_whole)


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
    yield from _as_they_stand(lesson, turned, is_whole=False)  # Easier steps may be left in these.
