"""Nikoli's Hitori."""

from random import Random

from deduce.core.board import Board
from deduce.core.genre import Answer, Genre, number_from
from deduce.core.puzzle import Puzzle
from deduce.rules.repeats.twins import twins_among
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import add_shading
from deduce.rules.shading.connected import Connected


def build(board: Board) -> None:
    add_shading(board, unshaded=("unshaded", "unshaded"))
    numbers = {cell: token for cell, token in board.cell_clues().items() if token != "?"}
    board.add(*twins_among(board, numbers), Apart(board), Connected(board))


def clues_for(puzzle: Puzzle, answer: Answer, random: Random) -> dict[str, str]:
    """A shuffled Latin square, with any number at all in the shaded cells."""
    side = max(puzzle.rows, puzzle.cols)
    rows, cols = random.sample(range(side), puzzle.rows), random.sample(range(side), puzzle.cols)
    square = {f"r{r}c{c}": (down + across) % side for r, down in enumerate(rows, 1) for c, across in enumerate(cols, 1)}
    return {name: str(1 + (n if answer[name] == "open" else random.randrange(side))) for name, n in square.items()}


HITORI = Genre(
    name="hitori",
    title="Hitori",
    aliases=("singles",),
    credit="Hitori is by Nikoli.",
    build=build,
    token=number_from(0, 1295),
    clues_for=clues_for,
)
