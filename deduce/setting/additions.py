"""The clues that could be added to a draft for an answer, a piece at a time."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.errors import InputError
from deduce.core.genre import Answer
from deduce.core.puzzle import Puzzle
from deduce.core.walks import walk
from deduce.core.wording import VISIT


def every_clue(puzzle: Puzzle, answer: Answer) -> dict[str, str]:
    clues_for = catalogue.genre_of(puzzle).clues_for
    return clues_for(puzzle, answer, Random(0)) if clues_for else {}


def pieces(puzzle: Puzzle, name: str, token: str) -> list[str]:
    """A token and all that its genre can cut it down to, the fullest first."""
    return list(walk(token, lambda text: _cut(puzzle, name, text)))


def additions(puzzle: Puzzle, name: str, token: str) -> Iterator[str]:
    """Tokens that say one thing more than the draft does at a place, out of what a full token says."""
    genre, written = catalogue.genre_of(puzzle), puzzle.clues.get(name, "")
    parts = [part for part in pieces(puzzle, name, token) if part not in ("", "?", written)]
    if written in ("", "?"):
        yield from (part for part in parts if {"", "?"} & {*(_cut(puzzle, name, part) or [""])})
        return
    # What is written may be no part of the full token, as when a circle stands where a diamond could.
    for fuller in (joined for part in parts for joined in (part, written + part, part + written)):
        with suppress(ValueError):
            if genre.token(fuller) == fuller and written in _cut(puzzle, name, fuller):
                yield fuller


def _cut(puzzle: Puzzle, name: str, token: str) -> list[str]:
    return [cut(name, token) for cut in catalogue.genre_of(puzzle).recipe.cuts] if token else []


def fitting(puzzle: Puzzle, clues: Mapping[str, str], answer: Answer) -> Board | None:
    """The board with these clues written in, if the genre takes them and the answer obeys it."""
    written = {name: token for name, token in {**puzzle.clues, **clues}.items() if token}
    try:
        board = catalogue.board_of(replace(puzzle, clues=written))
    except InputError:
        return None
    whole = with_derived(board, answer)
    return board if whole and all(rule.holds(whole) for rule in board.rules) else None


def with_derived(board: Board, answer: Answer) -> Answer | None:
    """A new clue may bring a variable of its own, as a pearl does for the loop's visit to its cell."""
    whole = dict(answer)
    if unknown := [name for name in board.names if name not in answer]:
        ends = {end for name, value in answer.items() if value == "line" for end in name.split("-")}
        if not all(name.startswith(VISIT) for name in unknown):
            return None
        whole |= {name: "on" if name.removeprefix(VISIT) in ends else "off" for name in unknown}
    return whole
