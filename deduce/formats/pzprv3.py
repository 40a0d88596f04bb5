"""The files that puzz.link saves: a header, then blocks of clues and marks."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import takewhile

from deduce.core.genre import Genre
from deduce.core.lattice import Lattice, lattice
from deduce.core.puzzle import Puzzle, Value
from deduce.formats.assembly import BLANK, Spelling, in_rows, several, spelled
from deduce.formats.blocks import LINES, Block, Layout, Lines
from deduce.formats.dialects import codec_of, settle_genre, written_as
from deduce.formats.packing import Packing
from deduce.formats.rooms import rooms_labelled, rooms_within
from deduce.formats.text import printable, quoted

VERSIONS = ("pzprv3", "pzprv3.1", "pzprv3.2")
_AFTER_BOARD = ("info:", "history:", "__HISTORY__", "TrialData(", "http:", "https:")


@dataclass(frozen=True)
class Pzpr(Layout):
    """A genre in the links and files of puzz.link. Its regions go by `has_regions` and `numbers_regions`."""

    packing: Packing
    _: KW_ONLY
    spelling: Spelling = field(default=spelled({"?": "-"}))
    in_files: str = ""
    """Its name in files, if that is not the one in links."""
    borders_since: str = VERSIONS[2]
    """The first version whose files give rooms by their borders."""
    flags: str = ""
    """The letters before a link's size that leave the rules as they are."""
    stray: str = ""
    """A meaningless ending that some published links have."""


def read_pzprv3(text: str, asked: Genre | None) -> Puzzle:
    if (count := len(re.findall(r"^pzprv3", text, re.MULTILINE))) > 1:
        raise several(count)
    text = text.strip()
    every = text.split("\n" if "\n" in text else "/")
    lines = Lines(takewhile(lambda line: not line.lstrip().startswith(_AFTER_BOARD), every), "the pzprv3 text")
    version = lines.take("header")
    if version.startswith("v:"):
        raise lines.fault("declares non-standard rules with 'v:'; variants are not supported")
    if version not in VERSIONS:
        raise lines.fault(f"names the version {quoted(version)}; deduce reads up to {VERSIONS[-1]}")
    genre = settle_genre(lines.take("genre"), asked, lines.what)
    cells = lines.size(codec := codec_of(genre, Pzpr, "pzprv3"))
    if lines.left and re.fullmatch("[a-z][a-z_ ,]*", lines.left[0][1]):
        flag = lines.take("flags")
        raise lines.fault(f"declares non-standard rules with {quoted(flag)}; variants are not supported")
    rooms = _read_rooms(lines, cells, version >= codec.borders_since) if genre.has_regions else []
    return replace(lines.puzzle(genre, codec, cells, rooms, version), author=_author(text))


def to_pzprv3(puzzle: Puzzle) -> str:
    """The clues, and the marks that leave a single value."""
    genre, codec = written_as(puzzle, Pzpr, "pzprv3")
    cells = lattice(puzzle.rows, puzzle.cols)

    def mark(place: str, meanings: Mapping[str, Value | None]) -> str:
        left: list[Value | None] = [*puzzle.marks.get(place, ())]
        return next((token for token, value in meanings.items() if left == [value]), next(iter(meanings)))

    def cell(name: str) -> str:
        clue = puzzle.clues.get(name)
        return codec.spelling.write(clue) if clue else mark(name, {BLANK: None, **codec.among_clues})

    lines = [VERSIONS[0], codec.in_files or codec.names[0], str(cells.rows), *[str(cells.cols)] * (not codec.square)]
    rows: list[Sequence[str]] = []
    if genre.has_regions:
        lines.append(str(len(set(puzzle.regions))))
        rows += in_rows([str(room) for room in puzzle.regions], cells.cols)
    rows += in_rows([cell(name) for name in cells.names], cells.cols)
    for block in codec.marks:
        if any(block.meanings.values()):
            rows += [[mark(place, block.meanings) for place in row] for row in block.places(cells)]
    return "\n".join([*lines, *("".join(f"{token} " for token in row) for row in rows), ""])


def _read_rooms(lines: Lines, cells: Lattice, by_borders: bool) -> list[int]:
    if not lines.left:
        return [0] * len(cells.cells)
    if by_borders:
        borders = lines.marks(Block("borders", {"0": None, "1": "border"}, LINES.places), cells)
        ends = (place.split("-") for place, _ in borders)
        return rooms_within(cells, ((cells.index[one], cells.index[other]) for one, other in ends))
    if not lines.take("number of rooms").isdigit():
        raise lines.fault("should be the number of rooms")
    return rooms_labelled(cells, [token for _, token in lines.tokens(Block("rooms"), cells)])


def _author(text: str) -> str:
    try:
        info, _ = json.JSONDecoder().raw_decode(text.partition("info:")[2].lstrip())
        return printable(info["metadata"]["author"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
