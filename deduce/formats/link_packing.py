"""Writing the body of a puzz.link link: the reverse of `link_body`."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from string import ascii_lowercase, digits

from deduce.core.errors import InputError
from deduce.core.lattice import lattice
from deduce.core.puzzle import Puzzle
from deduce.formats.assembly import BLANK, cells_of
from deduce.formats.link_body import PEARLS
from deduce.formats.rooms import pairs_across, pairs_down

_DIGITS = digits + ascii_lowercase
_LONGEST_RUN = 20


def numbers(puzzle: Puzzle) -> str:
    return _with_runs(cells_of(puzzle), _number)


def counts(puzzle: Puzzle) -> str:
    # A count's digit also stands for up to two blanks after it, which may lie past the end of the grid.
    pieces = re.findall(r"[0-4]\.{0,2}|.", re.sub(r"([0-4])\.?$", r"\1..", "".join(cells_of(puzzle))))
    return _with_runs(pieces, lambda piece: "." if piece == "?" else f"{int(piece[0]) + 5 * piece.count(BLANK):x}")


def pearls(puzzle: Puzzle) -> str:
    return _packed(map(PEARLS.index, cells_of(puzzle)), base=3, each=3)


def full_grid(puzzle: Puzzle) -> str:
    return "".join({BLANK: ".", "?": "@"}.get(token) or _base_36(int(token)) for token in cells_of(puzzle))


def numbered_rooms(puzzle: Puzzle) -> str:
    cells, rooms = lattice(puzzle.rows, puzzle.cols), puzzle.regions
    borders = (
        _packed((rooms[one] != rooms[other] for one, other in pairs), base=2, each=5)
        for pairs in (pairs_across(cells), pairs_down(cells))
    )
    clues = {rooms[cells.index[name]]: token for name, token in puzzle.clues.items()}
    return "".join(borders) + _with_runs((clues.get(room, BLANK) for room in dict.fromkeys(rooms)), _number)


def _with_runs(tokens: Iterable[str], spell: Callable[[str], str]) -> str:
    text = ""
    for token, repeats in groupby(tokens):
        count = len(list(repeats))
        if token == BLANK:
            text += "".join(_DIGITS[15 + min(left, _LONGEST_RUN)] for left in range(count, 0, -_LONGEST_RUN))
        else:
            text += spell(token) * count
    return text


def _packed(values: Iterable[int], base: int, each: int) -> str:
    """Small values, `each` to a digit."""
    text = "".join(f"{value:d}" for value in values)
    return "".join(_DIGITS[int(text[at : at + each].ljust(each, "0"), base)] for at in range(0, len(text), each))


def _number(token: str) -> str:
    if token == "?":
        return "."
    value = _below(16**3, int(token))
    return f"{value:x}" if value < 16 else f"-{value:x}" if value < 256 else f"+{value:x}"


def _base_36(value: int) -> str:
    high, low = divmod(_below(36**2, value), 36)
    return f"-{_DIGITS[high]}{_DIGITS[low]}" if high else _DIGITS[low]


def _below(limit: int, value: int) -> int:
    if value >= limit:
        raise InputError(f"a link cannot hold the number {value}; write the puzzle as TOML")
    return value
