"""Mosaic: a number counts the shaded cells in the 3x3 block round it. One rule, two techniques and a genre."""

from collections.abc import Iterator
from functools import partial

from deduce.extend import (
    ANY,
    OPEN,
    SHADED,
    Board,
    Cnf,
    Deduction,
    Example,
    Genre,
    Grid,
    Reason,
    Rule,
    Site,
    Why,
    add_shading,
    counted,
    number_from,
    opened,
    shaded,
    technique,
    undecided_in,
)


class BlockCount(Rule):
    statement = "Shade cells so that each number counts the shaded cells in the 3x3 block round it."

    def __init__(self, board: Board, cell: int, number: int) -> None:
        self.number = number
        self.cells = sorted([cell, *board.lattice.neighbours[cell], *board.lattice.diagonals[cell]])
        self.clues = (board.names[cell],)
        self.label = f"the {number} in {board.names[cell]}"
        self.site = Site(self, board.places[cell], [(other, ANY) for other in self.cells])

    def marked(self, grid: Grid, value: int) -> list[int]:
        return [cell for cell in self.cells if not grid[cell] & ~value]

    def reason(self, grid: Grid, says: str, using: int) -> Reason:
        area = [grid.names[cell] for cell in self.cells]
        return Reason(f"{self.label} {says}", self.clues, self.marked(grid, using), {"area": area})

    def checks(self) -> list[Site]:
        return [self.site]

    def breach(self, grid: Grid, subject: object) -> Why | None:
        if len(self.marked(grid, SHADED)) > self.number:
            return partial(self.reason, grid, "[has|would have] too many shaded cells", SHADED)
        if len(self.cells) - len(self.marked(grid, OPEN)) < self.number:
            return partial(self.reason, grid, "[has|would have] too few cells left", OPEN)
        return None

    def encode(self, cnf: Cnf) -> None:
        cnf.exactly([cnf.has(cell, SHADED) for cell in self.cells], self.number)


def each_count(board: Board) -> list[Site]:
    return [count.site for count in board.rules_of(BlockCount)]


@technique(
    tier=1,
    needs=BlockCount,
    on=each_count,
    example=Example("mosaic", "1 . . / . . . / . . .", marks="shaded: r2c2", finds="open: r1c1 r1c2 r2c1"),
)
def block_met(grid: Grid, count: BlockCount) -> Iterator[Deduction]:
    """When a number has its shaded cells, the rest of its block is open.

    Start with the zeros, and look again at the numbers round each cell that you shade.
    """
    if len(count.marked(grid, SHADED)) == count.number and (rest := undecided_in(grid, count.cells)):
        says = f"[needs|would need] {'no more' if count.number else 'no'} shaded cells"
        yield Deduction(opened(rest), partial(count.reason, grid, says, SHADED))


@technique(
    tier=1,
    needs=BlockCount,
    on=each_count,
    example=Example("mosaic", "3 . . / . . . / . . .", marks="open: r2c2", finds="shaded: r1c1 r1c2 r2c1"),
)
def block_needed(grid: Grid, count: BlockCount) -> Iterator[Deduction]:
    """When a number has only just enough cells left, they are all shaded.

    Start with a 9, a 6 on the border or a 4 in a corner, and look again round each cell that you open.
    """
    if len(count.cells) - len(count.marked(grid, OPEN)) == count.number and (rest := undecided_in(grid, count.cells)):
        says = f"[has|would have] room for just {counted(count.number, 'shaded cell')}"
        yield Deduction(shaded(rest), partial(count.reason, grid, says, OPEN))


def build(board: Board) -> None:
    add_shading(board)
    board.add(*(BlockCount(board, cell, int(token)) for cell, token in board.cell_clues().items()))


MOSAIC = Genre(name="mosaic", title="Mosaic", build=build, token=number_from(0, 9, unknown=False))
