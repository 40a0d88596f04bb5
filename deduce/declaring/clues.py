"""The kinds of clue that a genre declares: how they are typed and drawn, and when they are true."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deduce.core.errors import InputError
from deduce.core.lattice import lattice
from deduce.core.puzzle import Clue, Puzzle
from deduce.core.trace import Glyph
from deduce.core.wording import listed
from deduce.declaring.entry import Entry

DIRECTIONS = ("up", "right", "down", "left")
ARROWS = "^>v<"
DRAWN = ("cage", "line", "thermo")
"""Clues that lie over several cells."""
_INWARDS = {"top": "down", "bottom": "up", "left": "right", "right": "left"}
_TYPED_ARROWS = str.maketrans("↑→↓←", ARROWS)
_CELL_KEYS = ("prefix", "shape", "arrow", "cell", "loop", "when", "otherwise", "says")


@dataclass(frozen=True)
class Kind:
    name: str
    at: str
    prefix: str
    shape: str
    arrow: bool
    cipher: bool
    cell: str
    """The value that its cell has, or "wall", or nothing."""
    loop: str
    when: str
    """The value that its cell must have for it to be true, if any."""
    lies: bool
    says: str
    """What its being there means, in the setter's words."""

    @classmethod
    def read(cls, name: str, table: object, values: Sequence[str]) -> "Kind":
        entry = Entry(table, f"the clue {name[:40]!r}")
        if not re.fullmatch("[a-z]{2,20}", name):
            raise InputError(f"{entry.where} needs a name of 2 to 20 small letters")
        if name in (*_INWARDS, *values, "loop"):
            raise InputError(f"{entry.where} has the name of a side or a value; give it a noun, such as 'stone'")
        at = entry.word("at", ("cell", "region", "outside", *DRAWN), "cell")
        entry.takes("at", "cipher", *(_CELL_KEYS if at == "cell" else ("prefix",) if at == "region" else ()))
        if not re.fullmatch("[A-Za-z#*@+=]{0,3}", prefix := entry.text("prefix")):
            raise entry.mistake("prefix", "should be up to 3 letters, or signs from # * @ + =")
        if "otherwise" in entry and "when" not in entry:
            raise entry.mistake("otherwise", "needs `when`, the value of its cell that makes the clue true")
        cell = entry.word("cell", (*values, "wall"), "")
        if cell and "when" in entry:
            raise entry.mistake("when", "leaves the value of its cell to the solver, so the clue can have no `cell`")
        shapes = ("circle", "square", "diamond", "white", "black", "wall")
        return cls(
            name,
            at,
            prefix,
            entry.word("shape", shapes, "wall" if cell == "wall" else ""),
            entry.flag("arrow"),
            entry.flag("cipher"),
            cell,
            entry.word("loop", ("on", "off"), "off" if cell == "wall" else ""),
            entry.word("when", values, ""),
            entry.word("otherwise", ("silent", "lies"), "silent") == "lies",
            entry.text("says"),
        )

    def parts(self, token: str) -> tuple[str, str] | None:
        """The value and the direction in a token of this kind."""
        value = rf"[0-9]{{1,4}}|\?{'|[A-J]{1,2}' * self.cipher}{'|' * bool(self.prefix or self.arrow)}"
        found = re.fullmatch(rf"(?i:{re.escape(self.prefix)})({value})({'[>v<^]' * self.arrow})", token)
        if not found:
            return None
        number = str(int(found[1])) if found[1].isdigit() else found[1]
        return number, DIRECTIONS[ARROWS.index(found[2])] if self.arrow else ""

    @property
    def look(self) -> str:
        """How to tell it from the other clues in the grid, where its name does not say."""
        if self.shape:
            drawn = f"{self.shape} stone" if self.shape in ("white", "black") else self.shape
            return "" if self.shape == self.name else f"drawn as a {drawn}"
        return self.prefix and f"marked {self.prefix}"

    def __str__(self) -> str:
        number = "a number, one or two letters from A to J, or ?" if self.cipher else "a number or ?"
        prefix = f"{self.prefix}, alone or before " if self.prefix else ""
        return f"{prefix}{number}{' and then one of ^ > v <' * self.arrow}"


class Tokens:
    """The kinds of clue that are typed in one sort of place."""

    def __init__(self, kinds: Sequence[Kind], *places: str) -> None:
        self.kinds = [kind for kind in kinds if kind.at in places]
        seen: dict[tuple[str, bool], Kind] = {}
        for kind in self.kinds:
            if (twin := seen.setdefault((kind.prefix.lower(), kind.arrow), kind)) is not kind:
                raise InputError(f"the clues {twin.name!r} and {kind.name!r} are typed alike; give one a `prefix`")

    def read(self, token: str) -> tuple[Kind, str, str]:
        for kind in self.kinds:
            if parts := kind.parts(token.translate(_TYPED_ARROWS)):
                return kind, *parts
        raise ValueError(listed(self.kinds, "or") or "a blank, as the genre declares no clue here")

    def spelled(self, token: str) -> str:
        kind, value, direction = self.read(token)
        return kind.prefix + value + (direction and ARROWS[DIRECTIONS.index(direction)])

    def glyph(self, token: str) -> Glyph:
        kind, value, direction = self.read(token)
        glyph: Glyph = {"text": value if kind.shape else kind.prefix + value}
        if kind.shape and value == "?":
            glyph["text"] = ""
        if kind.shape:
            glyph["shape"] = kind.shape
        if direction:
            glyph["arrow"] = direction
        if kind.at == "region":
            glyph["small"] = True
        return glyph


def clues_of(puzzle: Puzzle, kinds: Sequence[Kind]) -> list[Clue]:
    """All of a puzzle's clues. One outside the grid has the cells of its line, nearest first."""
    cells, inside, outside = (
        lattice(puzzle.rows, puzzle.cols),
        Tokens(kinds, "cell", "region"),
        Tokens(kinds, "outside"),
    )
    found = []
    homes: dict[tuple[Kind, int], str] = {}
    for name, token in puzzle.clues.items():
        try:
            kind, value, direction = (inside if name in cells.index else outside).read(token)
        except ValueError as expected:
            raise InputError(f"{name} holds {token[:40]!r}; expected {expected}") from None
        places = [name]
        if kind.at == "region" and (first := homes.setdefault((kind, puzzle.regions[cells.index[name]]), name)) != name:
            raise InputError(f"{first} and {name} are in one region, which can hold only one {kind.name}")
        if kind.at == "outside":
            side = name.rstrip("0123456789")
            line = (cells.row if side in ("left", "right") else cells.column)(int(name.removeprefix(side)) - 1)
            places = [cells.names[cell] for cell in (line if side in ("left", "top") else line[::-1])]
            direction = _INWARDS[side]
        found.append(Clue(name, kind.name, tuple(places), value, direction))
    by_name = {kind.name: kind for kind in kinds}
    for clue in puzzle.drawn:
        if clue.value and not by_name[clue.kind].parts(clue.value):
            raise InputError(f"{clue.name} holds {clue.value[:40]!r}; expected {by_name[clue.kind]}")
    return [*found, *puzzle.drawn]
