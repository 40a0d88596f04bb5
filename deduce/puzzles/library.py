"""The example puzzles that come with deduce."""

from contextlib import nullcontext, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.rule import Rule
from deduce.core.technique import Example, Lesson, Technique
from deduce.formats.example import pose
from deduce.formats.loading import load


def examples() -> dict[str, Puzzle]:
    """By file name, without its extension. Those of a genre that gave way to a plug-in's are left out."""
    return {name: puzzle for name, puzzle in _examples().items() if puzzle.genre not in catalogue.ceded()}


def file_of(name: str) -> Path:
    return Path(str(files("deduce.examples") / f"{name}.toml"))


@cache
def _examples() -> dict[str, Puzzle]:
    puzzles = {}
    for file in sorted(files("deduce.examples").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            with suppress(InputError) if catalogue.ceded() else nullcontext():
                puzzles[file.name.removesuffix(".toml")] = load(Path(str(file)))
    return puzzles


@cache
def stock(genre: str) -> list[Puzzle]:
    """Small generated puzzles to practise on, if any are kept for the genre."""
    folder = Path(str(files("deduce.examples") / "practice"))
    return [load(path) for path in sorted(folder.iterdir()) if path.name.rsplit("-", 2)[0] == genre]


def applies(lesson: Lesson, puzzle: Puzzle) -> bool:
    return not isinstance(lesson, Technique) or lesson.applies_to(_kinds_in(puzzle))


def lessons_of(genre: str) -> list[Lesson]:
    """What a solver of a genre can meet, easiest first."""
    kinds = _kinds_of_rule(genre, len(catalogue.techniques()))
    known = catalogue.lessons().values()
    return [lesson for lesson in known if not isinstance(lesson, Technique) or lesson.applies_to(kinds)]


def _kinds_in(puzzle: Puzzle) -> list[Rule]:
    return catalogue.board_of(puzzle).specimens()


@cache
def _kinds_of_rule(genre: str, _techniques: int) -> list[Rule]:
    """As its examples show them. The count of techniques renews the cache when a plug-in is loaded."""
    kinds = [kind for puzzle in examples().values() if _is_plain(puzzle, genre) for kind in _kinds_in(puzzle)]
    for technique in catalogue.techniques().values():
        if _is_plain(technique.example, genre):
            with suppress(InputError):  # A plug-in's broken example must not take the other lessons down.
                kinds += _kinds_in(pose(technique.example))
    return kinds


def _is_plain(puzzle: Puzzle | Example, genre: str) -> bool:
    return puzzle.genre == genre and not (puzzle.rules or puzzle.declaration)
