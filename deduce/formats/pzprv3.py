"""The files that puzz.link saves: a header, then blocks of clues and marks."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.lattice import Lattice, lattice
from deduce.core.puzzle import Puzzle, Value
from deduce.core.wording import counted
from deduce.formats.assembly import BLANK, assemble, cells_of, in_rows, several, side_length
from deduce.formats.dialects import Dialect, dialect_for_writing, dialect_of, settle_genre
from deduce.formats.pzprv3_blocks import VERSIONS, Block, cell_block, mark_blocks, segments
from deduce.formats.rooms import rooms_labelled, rooms_within
from deduce.formats.text import quoted

_AFTER_BOARD = ("info:{", "history:{", "__HISTORY__", "TrialData(", "http:", "https:")
_CANDIDATES = re.compile(r"\[[0-9,]*\]$")


class Lines:
    """The board's lines that are not empty, with their numbers."""

    def __init__(self, text: str) -> None:
        lines = map(str.strip, text.split("\n" if "\n" in text else "/"))
        board = takewhile(lambda line: not line.startswith(_AFTER_BOARD), lines)
        self.left = deque((number, line) for number, line in enumerate(board, 1) if line)

    def take(self, what: str) -> str:
        if not self.left:
            raise InputError(f"the pzprv3 text ends before its {what}")
        self.number, line = self.left.popleft()
        return line

    def tokens(self, block: Block) -> Iterator[tuple[str, str]]:
        for row, places in enumerate(filter(None, block.places), 1):
            tokens = self.take(f"row {row} of {block.what}").split()
            if len(tokens) != len(places):
                raise self.fault(f"has {counted(len(tokens), 'token')}; this row of {block.what} needs {len(places)}")
            yield from zip(places, tokens, strict=True)

    def marks(self, block: Block) -> Iterator[tuple[str, Value]]:
        for place, written in self.tokens(block):
            # Candidates are notes: they do not say that the other digits were ruled out.
            if (token := _CANDIDATES.sub("", written[:40])) not in block.meanings:
                raise self.fault(f"has {quoted(written)} at {place}, which is not one of the {block.what}")
            if (value := block.meanings[token]) is not None:
                yield place, value

    def fault(self, what: str) -> InputError:
        return InputError(f"line {self.number} of the pzprv3 text {what}")


def read_pzprv3(text: str, asked: Genre | None) -> Puzzle:
    if (count := len(re.findall(r"^pzprv3", text, re.MULTILINE))) > 1:
        raise several(count)
    lines = Lines(text.strip())
    version, genre, cells = _read_header(lines, asked)
    dialect, rooms = dialect_of(genre, "pzprv3"), [0] * len(cells.cells) * genre.has_regions
    tokens = [BLANK] * len(cells.cells)
    if lines.left:
        if genre.has_regions:
            rooms = _read_rooms(lines, cells, version)
        ours = {theirs: token for token, theirs in _spelling(dialect).items()}
        tokens = [ours.get(token, token) for _, token in lines.tokens(cell_block("clues", cells))]
    marks: dict[str, frozenset[Value]] = {}
    for block in mark_blocks(genre, dialect, cells, version):
        if lines.left:
            marks |= {place: frozenset([value]) for place, value in lines.marks(block)}
    if lines.left:
        raise lines.fault(f"should end the board, but {quoted(lines.left[0][1])} follows; is the size right?")
    puzzle = replace(assemble(genre, cells.cols, tokens, rooms), marks=marks)
    catalogue.board_of(puzzle)
    return puzzle


def to_pzprv3(puzzle: Puzzle) -> str:
    """The clues, and the marks that leave a single value."""
    dialect, cells = dialect_for_writing(puzzle, "pzprv3"), lattice(puzzle.rows, puzzle.cols)
    genre, spelling = catalogue.genre_named(puzzle.genre), _spelling(dialect)
    lines = [VERSIONS[0], dialect.pzpr, str(puzzle.rows), *[str(puzzle.cols)] * (dialect.answer != "digits")]
    rows: list[Sequence[str]] = []
    if genre.has_regions:
        lines.append(str(len(set(puzzle.regions))))
        rows += in_rows([str(room) for room in puzzle.regions], puzzle.cols)
    rows += in_rows([spelling.get(token, token) for token in cells_of(puzzle)], puzzle.cols)
    for block in islice(mark_blocks(genre, dialect, cells, VERSIONS[0]), 1 + genre.has_regions):
        tokens = {frozenset([value]): token for token, value in block.meanings.items()}
        blank = next(iter(block.meanings))
        rows += [[tokens.get(puzzle.marks.get(place, frozenset()), blank) for place in row] for row in block.places]
    return "\n".join([*lines, *("".join(f"{token} " for token in row) for row in rows), ""])


def _read_header(lines: Lines, asked: Genre | None) -> tuple[str, Genre, Lattice]:
    version = lines.take("header")
    if version.startswith("v:"):
        raise lines.fault("declares non-standard rules with 'v:'; variants are not supported")
    if version not in VERSIONS:
        raise lines.fault(f"names the version {quoted(version)}; deduce reads up to {VERSIONS[-1]}")
    genre = settle_genre(lines.take("genre"), asked, "the pzprv3 text")
    square = dialect_of(genre, "pzprv3").answer == "digits"
    rows = side_length(lines.take("height"), "height")
    cols = rows if square else side_length(lines.take("width"), "width")
    if lines.left and re.fullmatch("[a-z][a-z_ ,]*", lines.left[0][1]):
        flag = lines.take("flags")
        raise lines.fault(f"declares non-standard rules with {quoted(flag)}; variants are not supported")
    return version, genre, lattice(rows, cols)


def _read_rooms(lines: Lines, cells: Lattice, version: str) -> list[int]:
    if version == "pzprv3.2":
        borders = lines.marks(Block("borders", segments(cells), {"0": None, "1": "border"}))
        ends = (place.split("-") for place, _ in borders)
        return rooms_within(cells, ((cells.index[one], cells.index[other]) for one, other in ends))
    if not lines.take("number of rooms").isdigit():
        raise lines.fault("should be the number of rooms")
    return rooms_labelled(cells, [token for _, token in lines.tokens(cell_block("rooms", cells))])


def _spelling(dialect: Dialect) -> dict[str, str]:
    return {"W": "1", "B": "2"} if dialect.pzpr == "mashu" else {"?": "-"}
