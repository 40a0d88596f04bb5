"""Unpacking a Penpa+ link into its header, its layers of elements, and the geometry of their indices."""

import base64
import binascii
import json
import re
import zlib
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from deduce.core.errors import InputError
from deduce.core.lattice import Place, cell_name, lattice
from deduce.formats.assembly import side_length
from deduce.formats.text import MAX_BYTES, check_length, printable, quoted

DATA = re.compile(r"[#?](?:\w++=[^&#?]*+&)*?p=([^&#]*)")

CENTRE, CORNER, BOTTOM_SIDE, RIGHT_SIDE = range(4)
"""The kinds of point. A cell's corner is its bottom right one."""

_NAMES = dict(
    re.findall(
        r"(z.) (\w+)",
        """z9 qa  zQ pu_q  zA pu_a  zG grid  zM edit_mode  zP special  zB board  zS surface  zN number  z1 numberS
        zY symbol  zL line  zE lineE  zW wall  zC cage  zF freeline  z2 freelineE  zT thermo  z3 arrows  zD direction
        z0 squareframe  z5 polygon  z4 deletelineE  z6 killercages  z7 nobulbthermo  z_ __a  zR command_redo
        zU command_undo  z8 command_replay""",
    )
)
_EXPANSIONS = {"zZ": "z", "zO": "null"} | {short: f'"{name}"' for short, name in _NAMES.items()}
_ESCAPES = {"%2C": ",", "%2D": " ", "%2E": "&", "%2F": "="}
_HIDDEN = 2
"""The cells beyond each side of the board."""

Elements = dict[str, Any]


class Sheet:
    """A rectangular Penpa+ drawing. Data of the wrong shape raises the errors that indexing it raises."""

    def __init__(self, link: str) -> None:
        lines = [*_inflate(link).split("\n", 18), *[""] * 18]
        header = [*lines[0].split(",", 22), *[""] * 22]
        _refuse_unusual(header)
        self.is_sudoku = header[0] == "sudoku"
        self.title = _header_text(header[15]).removeprefix("Title:").strip()
        self.author = _header_text(header[16]).removeprefix("Author:").strip()
        self.rules = _header_text(header[18])
        self.tags: list[str] = [tag.lower() for tag in json.loads(lines[17] or "[]")]
        self.puzzle, self.progress = _elements(lines[3]), _elements(lines[4] or "{}")

        self._top, bottom, self._left, right = map(int, json.loads(lines[1]))
        across, down = int(header[1]), int(header[2])
        self.cells = lattice(
            side_length(down - self._top - bottom, "height"), side_length(across - self._left - right, "width")
        )
        self._stride = across + 2 * _HIDDEN
        self._plane = self._stride * (down + 2 * _HIDDEN)
        drawn = {self.point(index) for index in accumulate(map(int, json.loads(lines[5])))}
        if odd := drawn ^ {(CENTRE, place) for place in self.cells.places}:
            raise InputError(f"the Penpa+ board is not a full rectangle: see {cell_name(*min(odd)[1])}")

    def point(self, index: str | int) -> tuple[int, Place]:
        """The kind of a point, and the cell that it belongs to."""
        kind, within = divmod(int(index), self._plane)
        if kind > RIGHT_SIDE:  # Points inside cells come four to a cell.
            within = int(index) // 4 % self._plane
        row, col = divmod(within, self._stride)
        return kind, (row - _HIDDEN - self._top, col - _HIDDEN - self._left)

    def cell(self, index: str) -> int | None:
        """The cell of the board that has its centre at this point."""
        kind, place = self.point(index)
        return self.cells.at(*place) if kind == CENTRE else None

    def near(self, key: object) -> str:
        """Where an element is, for a message."""
        if not (index := re.search("[0-9]+", str(key))):
            return "on the board"
        place = self.point(index[0])[1]
        return "outside the grid" if self.cells.at(*place) is None else f"at {cell_name(*place)}"


def _inflate(link: str) -> str:
    data = unquote(DATA.findall(link)[0]).rstrip("=")
    inflater = zlib.decompressobj(wbits=-zlib.MAX_WBITS)
    try:
        content = inflater.decompress(base64.b64decode(data + "=" * (-len(data) % 4), validate=True), MAX_BYTES + 1)
    except (binascii.Error, zlib.error):
        content = b""
    check_length(len(content), "the unpacked Penpa+ link")
    if not inflater.eof:
        raise InputError("the Penpa+ link is cut off or damaged; copy it again in full")
    text = re.sub("z[A-Z0-9_]", lambda found: _EXPANSIONS.get(found[0], found[0]), content.decode())
    check_length(len(text), "the unpacked Penpa+ link")
    return text


def _refuse_unusual(header: list[str]) -> None:
    if header[0][:1].isdigit():
        raise InputError("the Penpa+ link is in an obsolete format; open it in Penpa+ and share it again")
    if header[0] not in ("square", "sudoku"):
        raise InputError(f"the Penpa+ grid type is {quoted(header[0])}; only square and sudoku are supported")
    if header[4:7] != ["0", "1", "1"]:
        raise InputError("the Penpa+ board has a rotation or a reflection; undo it and share the link again")
    if "1" in header[11:15]:
        raise InputError(
            "the Penpa+ link turns on a Sudoku variant (diagonals or outside clues), which is not supported"
        )


def _header_text(field: str) -> str:
    return printable(re.sub("%2[C-F]", lambda found: _ESCAPES[found[0]], field))


def _elements(line: str) -> Elements:
    """The kinds of element that are in use. Erased cages and thermometers stay behind as empty lists."""
    return {
        kind: items
        for kind, items in json.loads(line).items()
        if not kind.startswith("command_") and items and any(item != [] for item in items)
    }
