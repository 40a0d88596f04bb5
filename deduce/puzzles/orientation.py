"""Turning and mirroring a puzzle."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.genre import Genre
from deduce.core.lattice import HEADINGS, Place, cell_name, lattice, place_of
from deduce.core.puzzle import Clue, Puzzle
from deduce.core.wording import kind_of, place_in
from deduce.rules.loop.single import Loop

_OUTSIDE = re.compile(r"(top|bottom|left|right)(\d+)")


class Turn(NamedTuple):
    """One of the eight symmetries of a grid of this size: flip the rows, flip the columns, then transpose."""

    rows: int
    cols: int
    flip_rows: bool
    flip_cols: bool
    transpose: bool

    @property
    def size(self) -> Place:
        return (self.cols, self.rows) if self.transpose else (self.rows, self.cols)

    def back(self) -> "Turn":
        flips = (self.flip_cols, self.flip_rows) if self.transpose else (self.flip_rows, self.flip_cols)
        return Turn(*self.size, *flips, self.transpose)

    def place(self, row: int, col: int) -> Place:
        row, col = self.rows - 1 - row if self.flip_rows else row, self.cols - 1 - col if self.flip_cols else col
        return (col, row) if self.transpose else (row, col)

    def name(self, name: str) -> str:
        """Where a clue goes. An outside clue moves as a cell just beyond the border would."""
        if outside := _OUTSIDE.fullmatch(name):
            line = int(outside[2]) - 1
            places = {"top": (-1, line), "bottom": (self.rows, line), "left": (line, -1), "right": (line, self.cols)}
            row, col = self.place(*places[outside[1]])
            if 0 <= row < self.size[0]:
                return f"{'left' if col < 0 else 'right'}{row + 1}"
            return f"{'top' if row < 0 else 'bottom'}{col + 1}"
        return cell_name(*self.place(*_reading(name)))

    def token(self, token: str, genre: Genre) -> str:
        """An arrow turns with the grid."""
        if not token or token[-1] not in genre.arrows:
            return token
        (row, col), (next_row, next_col) = self.place(0, 0), self.place(*HEADINGS[genre.arrows.index(token[-1])])
        return token[:-1] + genre.arrows[HEADINGS.index((next_row - row, next_col - col))]

    def drawn(self, clues: Sequence[Clue], genre: Genre) -> tuple[Clue, ...]:
        """Cages and lines, numbered afresh in reading order. A line keeps the order of its cells."""
        turned: list[Clue] = []
        for kind, look in genre.drawn.items():
            moved = [([self.name(cell) for cell in clue.cells], clue.value) for clue in clues if clue.kind == kind]
            moved = [(sorted(cells, key=_reading) if look == "cage" else cells, value) for cells, value in moved]
            moved.sort(key=lambda clue: ([*map(_reading, clue[0])], clue[1]))
            turned += (Clue(f"{kind}{n}", kind, tuple(cells), value) for n, (cells, value) in enumerate(moved, 1))
        return tuple(turned)

    def variable(self, name: str, on_corners: bool) -> str:
        """Where a mark goes. With `on_corners`, its name is that of a corner, or of two."""
        nodes = self._replace(rows=self.rows + on_corners, cols=self.cols + on_corners)
        place = place_in(name)
        ends = sorted(nodes.place(*end) for part in place.split("-") if (end := place_of(part)))
        return name.removesuffix(place) + "-".join(cell_name(*end) for end in ends) if ends else name

    def regions(self, regions: Sequence[int]) -> tuple[int, ...]:
        places = lattice(self.rows, self.cols).places
        labels = [
            label for _, label in sorted((self.place(*places[cell]), label) for cell, label in enumerate(regions))
        ]
        numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
        return tuple(numbers[label] for label in labels)

    def puzzle(self, puzzle: Puzzle) -> Puzzle:
        rows, cols = self.size
        genre = catalogue.genre_of(puzzle)
        clues = {self.name(name): self.token(token, genre) for name, token in puzzle.clues.items()}
        regions = self.regions(puzzle.regions)
        if genre.numbers_regions:
            cells = lattice(rows, cols)
            clues = {cells.names[regions.index(regions[cells.index[name]])]: token for name, token in clues.items()}
        cornered = cornered_layers(catalogue.board_of(puzzle)) if puzzle.marks else set()
        marks = {self.variable(name, kind_of(name) in cornered): values for name, values in puzzle.marks.items()}
        clues, drawn = dict(sorted(clues.items())), self.drawn(puzzle.drawn, genre)
        return replace(puzzle, rows=rows, cols=cols, clues=clues, regions=regions, drawn=drawn, marks=marks)


def _reading(cell: str) -> Place:
    return place_of(cell) or (0, 0)


def cornered_layers(board: Board) -> set[str]:
    """The kinds of layer whose marks are named by corners."""
    anchors = ("corner", "edge") if any(loop.on_corners for loop in board.rules_of(Loop)) else ("corner",)
    return {layer.kind for layer in board.layers if layer.anchor in anchors}


def turns(puzzle: Puzzle) -> list[Turn]:
    """The symmetries under which a puzzle stays one of its genre."""
    every = [Turn(puzzle.rows, puzzle.cols, *choice) for choice in product((False, True), repeat=3)]
    if catalogue.genre_of(puzzle).upright:
        return every[:1]
    # Regions that the genre implies, such as Sudoku's boxes, cannot turn with the grid.
    implied = () if puzzle.regions else catalogue.board_of(puzzle).regions
    return [turn for turn in every if turn.regions(implied) == every[0].regions(implied)]


def agreed_turn(puzzle: Puzzle) -> Turn:
    """The turn to one agreed way up, which is the same for every turned or mirrored copy of the puzzle."""

    def spelling(turn: Turn) -> tuple[object, ...]:
        turned = turn.puzzle(puzzle)
        return turned.rows, turned.regions, list(turned.clues.items()), turned.drawn

    return min(turns(puzzle), key=spelling)
