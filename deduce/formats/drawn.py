"""Cages and lines, as a puzzle file lists them: "12: r1c1 r1c2"."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.lattice import lattice
from deduce.core.puzzle import Clue, Puzzle
from deduce.formats.text import quoted


def read_drawn(texts: Mapping[str, str], genre: Genre, puzzle: Puzzle) -> Iterator[Clue]:
    """`texts` has a line for each clue, under its kind."""
    cells = lattice(puzzle.rows, puzzle.cols)
    for kind, text in texts.items():
        lines = [line for line in text.splitlines() if line.strip()]
        if len(lines) > 4 * len(cells.cells):
            raise InputError(f"`{kind}` in [drawn] lists more than four clues for each cell of the grid, the limit")
        for number, line in enumerate(lines, 1):
            name, (value, _, rest) = f"{kind}{number}", line.rpartition(":")
            own = tuple(rest.lower().replace(",", " ").replace("-", " ").split())
            if odd := [place for place in own if place not in cells.index]:
                raise InputError(f"{name} lists {quoted(odd[0])}, which is no cell here; write as in '12: r1c1 r1c2'")
            if not own or len(set(own)) < len(own):
                raise InputError(f"{name} should list its cells, each of them once")
            for one, other in pairwise(own if genre.drawn[kind] != "cage" else ()):
                if cells.index[other] not in cells.touching[cells.index[one]]:
                    raise InputError(f"{name} jumps from {one} to {other}; list every cell along it, in order")
            yield Clue(name, kind, own, value.strip())


def write_drawn(puzzle: Puzzle) -> dict[str, list[str]]:
    lines: dict[str, list[str]] = {}
    for clue in puzzle.drawn:
        lines.setdefault(clue.kind, []).append(f"{clue.value}: {' '.join(clue.cells)}".removeprefix(": "))
    return lines
