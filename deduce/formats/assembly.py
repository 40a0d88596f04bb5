"""What every reader does last: check the size and the tokens, and make a Puzzle of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.lattice import lattice
from deduce.core.puzzle import MAX_SIDE, Puzzle
from deduce.formats.text import quoted

BLANK = "."
SIZE_LIMIT = f"the size limit is {MAX_SIDE}x{MAX_SIDE} cells"


class Spelling(NamedTuple):
    """From another program's text to a token, and back."""

    read: Callable[[str], str]
    write: Callable[[str], str]


def spelled(theirs: Mapping[str, str]) -> Spelling:
    """These tokens have another spelling there, and the rest are the same."""
    ours = {text: token for token, text in theirs.items()}
    return Spelling(lambda text: ours.get(text, text), lambda token: theirs.get(token, token))


def side_length(written: object, what: str) -> int:
    """A grid's width or height, checked before anything of that size is made."""
    if not str(written).strip():
        raise InputError(f"the {what} is missing")
    digits = str(written).strip().lstrip("0")
    if not (digits.isascii() and digits.isdigit()):
        raise InputError(f"the {what} should be a number from 1 to {MAX_SIDE}, not {quoted(written)}")
    if len(digits) > 9 or int(digits) > MAX_SIDE:
        raise InputError(f"the {what} is {digits[:20]}, but {SIZE_LIMIT}")
    return int(digits)


class Several(InputError):
    """A collection was given where one puzzle is wanted."""


def several(count: int) -> InputError:
    return Several(f"the input holds {count} puzzles; give one at a time", " (`deduce grade` takes a batch)")


def assemble(genre: Genre, cols: int, cells: Sequence[str], rooms: Iterable[int] = ()) -> Puzzle:
    """The puzzle with these tokens and rooms, both in reading order."""
    rows = len(cells) // cols
    clues = read_clues(genre.token, zip(lattice(rows, cols).names, cells, strict=True))
    return Puzzle(genre.name, rows, cols, clues, tuple(rooms))


def checked(puzzle: Puzzle) -> Puzzle:
    """The puzzle, if its genre can build it and its marks are among the values of their places."""
    board = catalogue.board_of(puzzle)
    for name, values in puzzle.marks.items():
        if not values:
            raise InputError(f"the marks leave nothing for {name}")
        if name in board.index and (odd := values - set(board.layers[board.index[name]].values.values())):
            raise InputError(f"{name} cannot be marked {quoted(min(map(str, odd)))}")
    return puzzle


@contextmanager
def refusing_damage(program: str) -> Iterator[None]:
    """Data of the wrong shape raises whatever indexing it raises."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise InputError(f"the {program} link is damaged: its data is not laid out as {program} writes it") from None


def rules_note(rules: str) -> tuple[str, ...]:
    return (f"The standard rules were applied. The link's own rules say: {rules}",) if rules else ()


def read_clues(read: Callable[[str], str], tokens: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The tokens that are not blank, by place and in the genre's own spelling."""
    clues = {}
    for name, token in tokens:
        if token != BLANK:
            try:
                clues[name] = read(token)
            except ValueError as expected:
                raise InputError(f"{name} holds {quoted(token)}; expected {expected}") from None
    return clues


def cells_of(puzzle: Puzzle) -> list[str]:
    """The puzzle's tokens in reading order."""
    return [puzzle.clues.get(name, BLANK) for name in lattice(puzzle.rows, puzzle.cols).names]


def in_rows(cells: Sequence[str], cols: int) -> list[Sequence[str]]:
    return [cells[start : start + cols] for start in range(0, len(cells), cols)]
