from deduce.core.board import Board
from deduce.core.deduction import Site
from deduce.rules.light.lighting import BULB, Lighting


def each_run(board: Board) -> list[Site]:
    return board.rule(Lighting).each_run(BULB)
