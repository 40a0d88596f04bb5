"""What the page asks. It sends the puzzle and the marks each time, so the server keeps nothing."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.errors import InputError
from deduce.core.grid import Grid
from deduce.core.puzzle import Puzzle
from deduce.drawing.svg import Artist
from deduce.formats.loading import load
from deduce.formats.marks import read_marks
from deduce.solving.explaining import picture_of

T = TypeVar("T")


class Setting(NamedTuple):
    """What stays the same while one puzzle is played."""

    board: Board
    artist: Artist


@lru_cache(maxsize=8)
def setting(text: str) -> Setting:
    board = catalogue.board_of(load(text))
    return Setting(board, Artist(picture_of(Grid(board))))


class Question:
    def __init__(self, body: bytes) -> None:
        try:
            fields = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise InputError("the request is not JSON") from error
        self._fields: dict[str, Any] = fields if isinstance(fields, dict) else {}

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self._fields.get(name, default)
        if not isinstance(value, kind):
            raise InputError(f"the request needs {name!r}, as {kind.__name__}")
        return value

    def without(self, name: str) -> bytes:
        return json.dumps({field: value for field, value in self._fields.items() if field != name}).encode()

    @property
    def setting(self) -> Setting:
        return setting(self.get("puzzle", str))

    @property
    def puzzle(self) -> Puzzle:
        """With the solver's marks."""
        return self.marked("marks")

    def marked(self, field: str) -> Puzzle:
        board, marks = self.setting.board, self.get(field, dict)
        if not all(isinstance(values, list) for values in marks.values()):
            raise InputError("each mark must be a list of values")
        entries = [(" ".join(map(str, values)), name) for name, values in marks.items()]
        return replace(board.puzzle, marks=read_marks(board, entries))
