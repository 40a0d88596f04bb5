"""The ways in which a clue is drawn in Penpa+. A token is what each of its genre's inks gives, in their order."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from deduce.core.genre import Codec
from deduce.formats.assembly import BLANK, Spelling, spelled
from deduce.formats.text import quoted

_PLAIN_MODES = ("1", "5", "6", "10")
_CIRCLED = 6
_VISIBLE = (1, 2, 3, 5, _CIRCLED, 8, 9, 10)
"""The styles of text that can be seen and are not on a filled circle."""
_FILLS = {1: "white", 8: "white", 2: "black", 3: "grey", 5: "grey", 9: "grey"}

Drawn = tuple[dict[str, Any], str]
"""A cell's elements by kind, and what is left of its token for the next ink."""


class Unused(Exception):
    """What was drawn, which means nothing in the genre."""


class Ink(ABC):
    @property
    @abstractmethod
    def kinds(self) -> tuple[str, ...]:
        """The kinds of element that it reads."""

    @abstractmethod
    def read(self, kind: str, element: Any, fill: str | None) -> str:
        """Its part of a token. `fill` names a custom colour. Raises Unused."""

    @abstractmethod
    def draw(self, token: str) -> Drawn: ...


@dataclass(frozen=True, kw_only=True)
class Text(Ink):
    circled: bool = False
    """Whether clues stand in circles, so that an empty circle is "?"."""
    corner: bool = False
    """Whether they may stand in a corner of their cell, where they are then written."""
    centres_digits: bool = False
    """Whether a digit is written in the middle all the same, being its cell's own."""
    style: int = 1
    mode: str = "1"
    spelling: Spelling = field(default=spelled({}))

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("number", "numberS") if self.corner else ("number",)

    def read(self, kind: str, element: Any, fill: str | None) -> str:
        text, style, mode = str(element[0]).strip(), element[1], element[2] if kind == "number" else self.mode
        if not text:
            return "?" if style == _CIRCLED and self.circled else ""
        if str(mode) not in (*_PLAIN_MODES, self.mode) or style not in (*_VISIBLE, self.style) or text == BLANK:
            raise Unused(f"the text {quoted(text)} in mode {quoted(mode)} and style {quoted(style)}")
        return self.spelling.read(text)

    def draw(self, token: str) -> Drawn:
        text = " " if self.circled and token == "?" else self.spelling.write(token)
        style = _CIRCLED if self.circled else self.style
        in_corner = self.corner and not (self.centres_digits and text.isdigit())
        return {"numberS": [text, style]} if in_corner else {"number": [text, style, self.mode]}, ""


@dataclass(frozen=True)
class Shapes(Ink):
    looks: Mapping[str, str]
    """A shape and the fills that it may have, by letter: {"B": "circle black", "s": "square white grey"}."""
    kinds = ("symbol",)

    def read(self, kind: str, element: Any, fill: str | None) -> str:
        style, shape = element[:2]
        for letter, look in self.looks.items():
            name, *fills = look.split()
            if re.fullmatch(f"{name}_[LMS]", shape) and style in _FILLS and (fill or _FILLS[style]) in fills:
                return letter
        raise Unused(
            f"the symbol {quoted(shape)} in {f'a custom colour ({fill})' if fill else f'style {quoted(style)}'}"
        )

    def draw(self, token: str) -> Drawn:
        if token[0] not in self.looks:
            return {}, token
        name, fill, *_ = self.looks[token[0]].split()
        return {"symbol": [next(style for style in _FILLS if _FILLS[style] == fill), f"{name}_L", 1]}, token[1:]


class BlackCells(Ink):
    """Every clue's cell is black, and a bare one is "?"."""

    kinds = ("surface",)

    def read(self, kind: str, element: Any, fill: str | None) -> str:
        if element != 4 or fill not in (None, "black"):
            raise Unused("a coloured cell")
        return "?"

    def draw(self, token: str) -> Drawn:
        return {"surface": 4}, token.removeprefix("?")


@dataclass(frozen=True)
class Penpa(Codec):
    """A genre in Penpa+. Its names are its tags."""

    names: tuple[str, ...] = field()
    answer: tuple[str, ...]
    """What a solver draws: "surface", "line" between cells, "lineE" between corners, "number" or "symbol"."""
    inks: tuple[Ink, ...] = (Text(),)
    _: KW_ONLY
    table: str = ""
    """The cipher letters, which may be set out beside the grid with a box for each."""
