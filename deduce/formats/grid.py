"""A grid of a genre's tokens, bare or inside a puzzle file."""

import re
from dataclasses import replace

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.puzzle import MAX_SIDE, Puzzle
from deduce.formats import sudoku_text
from deduce.formats.assembly import SIZE_LIMIT, assemble
from deduce.formats.dialects import settle_genre
from deduce.formats.table import BLANKS, block_heights, rectangle, split_rows
from deduce.formats.text import printable

_WORD = re.compile(r"[^\W\d_]{3}")


def read_bare_grid(text: str, asked: Genre | None) -> Puzzle:
    lines = text.split("\n")
    if asked is None and not (sudoku_text.is_boxed(text) or any(map(sudoku_text.is_line, lines))):
        raise InputError("this is not a link or a puzzle file; if it is a bare grid, give its genre with --genre")
    genre = settle_genre(None if asked else "sudoku", asked, "the grid")
    if genre.has_regions:
        raise InputError(f"a bare grid cannot hold the regions of {genre.title}; use a link or a TOML file")
    start = next((at for at, line in enumerate(lines) if line.strip() and not _is_heading(line)), 0)
    headings = [at for at in range(start) if lines[at].strip()]
    body = lines[headings[-1] + 1 :] if headings else lines
    puzzle, heights = read_grid(body, genre), block_heights(body)
    if len(heights) > 1 and len(set(heights)) == 1 and heights[0] > 3 and puzzle.rows > puzzle.cols:
        raise InputError("empty lines part the grid into what look like several puzzles; give one, with no empty line")
    catalogue.board_of(puzzle)
    return replace(puzzle, title=printable(" ".join(lines[at].strip('#,;"\t ') for at in headings)))


def read_grid(lines: list[str], genre: Genre) -> Puzzle:
    if sum(map(len, lines)) > 100 * MAX_SIDE**2:
        raise InputError(f"the grid is too large: {SIZE_LIMIT}")
    blanks = BLANKS
    if genre.name == "sudoku":
        lines, blanks = sudoku_text.plain_rows(lines), BLANKS | {"0"}
    rows = rectangle(split_rows(lines, "grid"), "grid", blanks)
    return assemble(genre, len(rows[0]), [token for row in rows for token in row])


def _is_heading(line: str) -> bool:
    """A title begins with words. A first row with a slip in it must not pass for one."""
    first, *others = re.split("[,;\t]", line.rstrip(",;\t "))
    words = [*first.split(), *others]
    cells = sum(len(word) < 3 and not word.isalpha() for word in words)
    packed_row = len(words) == 1 and ((first.isupper() and len(set(first)) < 4) or first.count(".") > 1)
    return bool(_WORD.search(first)) and not sudoku_text.is_line(line) and not packed_row and 2 * cells <= len(words)
