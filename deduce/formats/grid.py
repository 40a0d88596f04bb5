"""A grid of a genre's tokens, bare or inside a puzzle file."""

import re
from dataclasses import replace

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.puzzle import Puzzle
from deduce.formats import sudoku_text
from deduce.formats.assembly import assemble
from deduce.formats.dialects import settle_genre
from deduce.formats.table import BLANKS, block_heights, grid_lines, rectangle, split_rows
from deduce.formats.text import printable

_WORD = re.compile(r"[^\W\d_]{3}")


def read_bare_grid(text: str, asked: Genre | None) -> Puzzle:
    lines = grid_lines(text, "input")
    if asked is None and not (sudoku_text.is_boxed(text) or any(map(sudoku_text.is_line, lines))):
        raise InputError("this is not a link or a puzzle file; if it is a bare grid, give its genre with --genre")
    genre = settle_genre(None if asked else "sudoku", asked, "the grid")
    if genre.has_regions:
        raise InputError(f"a bare grid cannot hold the regions of {genre.title}; use a link or a TOML file")
    start = next((at for at, line in enumerate(lines) if line.strip() and not _is_heading(line, genre)), 0)
    headings = [at for at in range(start) if lines[at].strip()]
    body = lines[headings[-1] + 1 :] if headings else lines
    puzzle, heights = read_grid(body, genre), block_heights(body)
    if len(heights) > 1 and len(set(heights)) == 1 and heights[0] > 3 and puzzle.rows > puzzle.cols:
        raise InputError("empty lines part the grid into what look like several puzzles; give one, with no empty line")
    catalogue.board_of(puzzle)
    return replace(puzzle, title=printable(" ".join(lines[at].strip('#,;"\t ') for at in headings)))


def read_grid(lines: list[str], genre: Genre) -> Puzzle:
    blanks = BLANKS
    if genre.name == "sudoku":
        lines, blanks = sudoku_text.plain_rows(lines), BLANKS | {"0"}
    typed = split_rows(lines, "grid")
    rows = rectangle(typed, "grid", blanks)
    puzzle = assemble(genre, len(rows[0]), [token for row in rows for token in row])
    rim = (typed[0], typed[-1], [row[0] for row in typed], [row[-1] for row in typed])
    if all(map(any, rim)) or (len(typed), len(typed[0])) != (puzzle.rows, puzzle.cols):
        return puzzle
    size = f"{puzzle.cols}x{puzzle.rows}"
    return replace(puzzle, notes=(f"The grid was read as {size}: empty rows and columns at its edge count as cells.",))


def _is_heading(line: str, genre: Genre) -> bool:
    """A title begins with words. A first row with a slip in it must not pass for one."""
    if re.match(r"\s*#.*[a-z]{2}", line):
        return True
    first, *others = re.split("[,;\t]", line.rstrip(",;\t "))
    if not _WORD.search(first) or sudoku_text.is_line(line):
        return False
    words = [*first.split(), *others]
    if len(words) == 1 and not _is_cell(words[0], genre):
        words = list(words[0])
    return 2 * sum(_is_cell(word, genre) for word in words) <= len(words)


def _is_cell(word: str, genre: Genre) -> bool:
    try:
        return not word or word in BLANKS or bool(genre.token(word))
    except ValueError:
        return False
