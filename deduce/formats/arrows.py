"""Clues that are a number and an arrow. One that lacks either only blocks its cell, and is read as "?"."""

import re

from deduce.formats.assembly import Spelling
from deduce.formats.packing import below, with_runs
from deduce.formats.penpa_inks import Text


class Arrows:
    """The pieces for a genre whose tokens are a number and then one of `ways`: up, down, left and right."""

    def __init__(self, ways: str) -> None:
        self._ways = ways
        clue = r"[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}|\+"
        self.packing = with_runs(clue, self._from_link, self._to_link, first="a")
        self.spelling = Spelling(
            self._from_file, lambda token: "#" if token == "?" else "{},{}".format(*self._parts(token))
        )
        self.ink = Text(mode="2", spelling=Spelling(self._from_penpa, self._to_penpa))

    def _token(self, way: int, number: object) -> str:
        return f"{number}{self._ways[way - 1]}" if way and str(number).isdigit() else "?"

    def _parts(self, token: str) -> tuple[int, int]:
        return self._ways.index(token[-1]) + 1, below(16**3, token[:-1])

    def _from_link(self, piece: str) -> str:
        way, number = piece.lstrip("-")[0], piece.lstrip("-")[1:]
        return "?" if number in ("", ".") else self._token(int(way) % 5, int(number, 16))

    def _to_link(self, token: str) -> str:
        if token == "?":
            return "0."
        way, number = self._parts(token)
        return f"{way}{number:x}" if number < 16 else f"{way + 5}{number:x}" if number < 256 else f"-{way}{number:x}"

    def _from_file(self, text: str) -> str:
        found = re.fullmatch("([0-4]),([0-9]+|-)", text)
        return self._token(int(found[1]), found[2]) if found else "?" if text == "#" else text

    def _from_penpa(self, text: str) -> str:
        found = re.fullmatch(r"([0-9]*|\?)(?:_([0-3]))?", text)
        return self._token(" 0312".index(found[2] or " "), found[1]) if found else text

    def _to_penpa(self, token: str) -> str:
        return token if token == "?" else f"{token[:-1]}_{'0312'[self._ways.index(token[-1])]}"
