from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.patterns import locked_sets
from deduce.rules.digits.sudoku import Box, each_box

EXAMPLE = Example(
    "sudoku",
    grid="""
        2 3 4 1 9 8 6 5 7
        . . 8 2 7 5 . . .
        5 7 9 4 6 3 . . .
        3 . 2 5 4 7 . 6 8
        . 5 6 3 8 9 7 . .
        8 . 7 6 2 1 5 . .
        7 2 1 8 5 4 3 9 6
        . . 3 9 1 2 . 7 5
        9 . 5 7 3 6 2 . .
    """,
    marks="1 4 9: r2c7; 1 3 4: r2c8; 1 3 4 9: r2c9; 1 8: r3c7; 1 2 8: r3c8; 1 2: r3c9",
    finds="not 1 2 8: r2c7 r2c8 r2c9",
)


@technique(tier=2, needs=Box, on=each_box, example=EXAMPLE)
def locked_triple(grid: Grid, box: Box) -> Iterator[Deduction]:
    """A naked triple that lies in both a line and a box clears its digits from both.

    Look at the three cells where a line crosses a box. If they have only three candidates between them, they use
    all three up, in the rest of the line and in the rest of the box.
    """
    return locked_sets(grid, box, 3)
