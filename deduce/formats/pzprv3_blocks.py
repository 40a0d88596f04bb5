"""The blocks of a pzprv3 file: which place and which mark each token stands for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deduce.core.genre import Genre
from deduce.core.lattice import Lattice, lattice
from deduce.core.puzzle import Value
from deduce.core.wording import VISIT
from deduce.formats.assembly import in_rows
from deduce.formats.dialects import Dialect
from deduce.formats.rooms import Pair, pairs_across, pairs_down

VERSIONS = ("pzprv3", "pzprv3.1", "pzprv3.2")


class Block(NamedTuple):
    what: str
    places: Sequence[Sequence[str]]
    """The name of the place of each token, line by line."""
    meanings: Mapping[str, Value | None] = {}
    """The mark that each token stands for. The first token is the blank."""


def mark_blocks(genre: Genre, dialect: Dialect, cells: Lattice, version: str) -> Iterator[Block]:
    strokes = {"0": None, "1": "line", "-1": "cross"}
    match dialect.answer:
        case "shades":
            yield cell_block("shades", cells, {".": None, "#": "shaded", "+": "open"})
            yield Block("scribbled lines", segments(cells), dict.fromkeys(strokes))
        case "digits":
            yield cell_block("digits", cells, {".": None} | {str(digit): digit for digit in range(1, cells.rows + 1)})
        case "edges":
            if version != VERSIONS[0]:
                yield cell_block("cell colours", cells, dict.fromkeys("012"))
            corners = lattice(cells.rows + 1, cells.cols + 1)
            yield Block("edges", segments(corners, down_first=True), strokes)
        case "links":
            yield Block("lines", segments(cells), strokes)
            if genre.has_regions:
                visits = in_rows([VISIT + name for name in cells.names], cells.cols)
                yield Block("circles and crosses", visits, {"0": None, "1": "on", "2": "off"})


def cell_block(what: str, cells: Lattice, meanings: Mapping[str, Value | None] = {}) -> Block:
    return Block(what, in_rows(cells.names, cells.cols), meanings)


def segments(nodes: Lattice, down_first: bool = False) -> list[Sequence[str]]:
    def named(pairs: list[Pair]) -> list[str]:
        return [f"{nodes.names[one]}-{nodes.names[other]}" for one, other in pairs]

    across = in_rows(named(pairs_across(nodes)), nodes.cols - 1) if nodes.cols > 1 else [()] * nodes.rows
    down = in_rows(named(pairs_down(nodes)), nodes.cols)
    return [*down, *across] if down_first else [*across, *down]
