"""Reading the body of a puzz.link link, which each genre packs in its own way."""

import re
from collections.abc import Callable
from itertools import compress

from deduce.core.errors import InputError
from deduce.core.lattice import Lattice
from deduce.formats.assembly import BLANK
from deduce.formats.rooms import label_cells, pairs_across, pairs_down, rooms_within
from deduce.formats.text import quoted

PEARLS = (BLANK, "W", "B")

_NUMBER = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
_COUNT = re.compile(r"[0-9a-eg-z.]")
_PEARL_TRIO = re.compile(r"[0-9a-q]")
_FULL_CELL = re.compile(r"[0-9a-z.@%]|-[0-9a-z]{2}")
_FIVE_BORDERS = re.compile(r"[0-9a-v]")


class Body:
    """A body, read from left to right. Each public method reads one kind of section."""

    def __init__(self, text: str, cells: Lattice) -> None:
        self._text = re.sub(r"/@\w+$", "", text).rstrip("/")  # Some setters sign their links with "/@name".
        self._cells, self._at = cells, 0
        self.rooms: list[int] = []

    def numbers(self) -> list[str]:
        return self._take(len(self._cells.cells), _NUMBER, _number)

    def counts(self) -> list[str]:
        return self._take(len(self._cells.cells), _COUNT, _count, spare=2)

    def pearls(self) -> list[str]:
        self._text = self._text.removesuffix(".0")  # A stray ending that some published links have.
        return self._take(len(self._cells.cells), _PEARL_TRIO, _pearl_trio, spare=2)

    def full_grid(self) -> list[str]:
        return self._take(len(self._cells.cells), _FULL_CELL, _full_cell)

    def numbered_rooms(self) -> list[str]:
        borders = []
        for pairs in (pairs_across(self._cells), pairs_down(self._cells)):
            drawn = self._take(len(pairs), _FIVE_BORDERS, _five_borders, spare=4)
            borders += list(compress(pairs, (border != BLANK for border in drawn)))
        self.rooms = rooms_within(self._cells, borders)
        homes = label_cells(self._cells, self.rooms)
        numbers = dict(zip(homes, self._take(len(homes), _NUMBER, _number), strict=True))
        return [numbers.get(cell, BLANK) for cell in self._cells.cells]

    def finish(self) -> None:
        if rest := self._text[self._at :]:
            raise self._misfit(f"more cells than its size needs: {quoted(rest)} is left over")

    def _take(
        self, count: int, token: re.Pattern[str], expand: Callable[[str], list[str]], spare: int = 0
    ) -> list[str]:
        """The next `count` values. The last token may add up to `spare` blanks past the end."""
        values: list[str] = []
        while len(values) < count:
            if not (found := token.match(self._text, self._at)):
                raise self._unreadable()
            values += expand(found[0])
            self._at = found.end()
        if len(values) > count + spare or set(values[count:]) - {BLANK}:
            raise self._misfit("more cells than its size needs")
        return values[:count]

    def _unreadable(self) -> InputError:
        rest = self._text[self._at :]
        if re.fullmatch(r"([-+][0-9a-z]{0,2})?", rest):
            return self._misfit("fewer cells than its size needs; was it cut off?")
        if rest[0] in "=%@*$":
            return InputError(f"the link holds a number of 4096 or more, at {quoted(rest[:8])}")
        return InputError(f"the link cannot be read from character {self._at + 1} of its clues, at {quoted(rest[:8])}")

    def _misfit(self, what: str) -> InputError:
        return InputError(f"the {self._cells.cols}x{self._cells.rows} link holds {what}")


def _number(token: str) -> list[str]:
    if token >= "g":
        return [BLANK] * (int(token, 36) - 15)
    return ["?" if token == "." else str(int(token.lstrip("-+"), 16))]


def _count(token: str) -> list[str]:
    if token >= "g" or token == ".":
        return _number(token)
    blanks, clue = divmod(int(token, 16), 5)
    return [str(clue)] + [BLANK] * blanks


def _pearl_trio(token: str) -> list[str]:
    return [PEARLS[int(token, 27) // weight % 3] for weight in (9, 3, 1)]


def _full_cell(token: str) -> list[str]:
    return ["?" if token in "@%" else BLANK if token == "." else str(int(token.lstrip("-"), 36))]


def _five_borders(token: str) -> list[str]:
    return list(f"{int(token, 32):05b}".replace("0", BLANK))
