"""A technique's example, as a puzzle."""

from dataclasses import replace

from deduce import catalogue
from deduce.core.lattice import cell_name
from deduce.core.puzzle import Puzzle, Value
from deduce.core.technique import Example
from deduce.formats.drawn import read_drawn
from deduce.formats.marks import read_marks


def pose(example: Example) -> Puzzle:
    """The example's puzzle, with its marks."""
    rows = _rows(example.grid)
    clues = {cell_name(r, c): token for r, row in enumerate(rows) for c, token in enumerate(row) if token != "."}
    for side, tokens in example.outside.items():
        clues |= {f"{side}{number}": token for number, token in enumerate(tokens.split(), 1) if token != "."}
    labels = [label for row in _rows(example.regions) for label in row]
    regions = tuple(map(list(dict.fromkeys(labels)).index, labels))
    genre = catalogue.genre_of(example)
    puzzle = Puzzle(genre.name, len(rows), len(rows[0]), clues, regions, example.rules, declaration=example.declaration)
    drawn = {kind: text.replace("/", "\n") for kind, text in example.drawn.items()}
    puzzle = replace(puzzle, drawn=tuple(read_drawn(drawn, genre, puzzle)))
    return replace(puzzle, marks=marks_in(puzzle, example.marks))


def marks_in(puzzle: Puzzle, text: str) -> dict[str, frozenset[Value]]:
    """Read "shaded: r1c2 r3c3; open: r2c2"."""
    entries = [entry.partition(":")[::2] for entry in text.split(";") if entry.strip()]
    return read_marks(catalogue.board_of(puzzle), entries)


def _rows(text: str) -> list[list[str]]:
    return [line.split() for line in text.replace("/", "\n").splitlines() if line.strip()]
