"""The genres and techniques at hand, found by looking in their folders."""

import difflib
import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from typing import TypeVar

from deduce.core.board import Board
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.core.wording import listed
from deduce.engine.lessons import ENGINE_LESSONS

T = TypeVar("T")


def _found_in(package: str, kind: type[T]) -> Iterator[T]:
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, package + "."):
        yield from (item for item in vars(importlib.import_module(module.name)).values() if isinstance(item, kind))


@cache
def genres() -> dict[str, Genre]:
    return {genre.name: genre for genre in _found_in("deduce.genres", Genre)}


@cache
def techniques() -> dict[str, Technique]:
    """By name, easiest first."""
    found = sorted(set(_found_in("deduce.techniques", Technique)), key=lambda item: (item.tier, item.name))
    return {technique.name: technique for technique in found}


@cache
def lessons() -> dict[str, Lesson]:
    """Every name that can appear in a trace."""
    return {**techniques(), **{lesson.name: lesson for lesson in ENGINE_LESSONS}}


def genre_named(name: str) -> Genre:
    wanted = _plain(name)
    for genre in genres().values():
        if wanted in map(_plain, (genre.name, genre.title, *genre.aliases)):
            return genre
    raise InputError(f"the genre {name[:40]!r} is not supported; deduce knows {listed(sorted(genres()))}")


def lesson_named(name: str) -> Lesson:
    known = lessons()
    for lesson in known.values():
        if _plain(name) in (_plain(lesson.name), _plain(lesson.title)):
            return lesson
    near = difflib.get_close_matches(name.lower(), known)
    advice = f"did you mean {listed(near, 'or')}?" if near else "`deduce learn` lists them"
    raise InputError(f"there is no technique {name[:40]!r}; {advice}")


def board_of(puzzle: Puzzle) -> Board:
    board = Board(puzzle)
    genre_named(puzzle.genre).build(board)
    return board


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
