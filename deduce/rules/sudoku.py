"""Rows, columns and boxes that each hold every digit."""

from math import isqrt

from deduce.core.board import Board
from deduce.core.deduction import Site
from deduce.rules.digits import Permutation


class Line(Permutation):
    statement = "Each row and each column holds every digit once."


class Box(Permutation):
    statement = "Each box holds every digit once. Boxes are numbered in reading order."


def add_boxes(board: Board) -> None:
    """Tile a square grid with boxes as near to square as its size allows: 2x3 for 6, 3x3 for 9."""
    size, cells = board.lattice.rows, board.lattice
    height = max(rows for rows in range(1, isqrt(size) + 1) if size % rows == 0)
    board.regions = [row // height * height + col // (size // height) for row, col in cells.places]
    for box in range(size):
        board.add(Box(board, f"box {box + 1}", [cell for cell in cells.cells if board.regions[cell] == box]))


def each_line(board: Board) -> list[Site]:
    return [line.site() for line in board.rules_of(Line)]


def each_box(board: Board) -> list[Site]:
    return [box.site() for box in board.rules_of(Box)]
