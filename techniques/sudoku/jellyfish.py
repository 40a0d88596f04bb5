from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.patterns import fish
from deduce.rules.digits.sudoku import Digit, Line, each_digit

EXAMPLE = Example(
    "sudoku",
    grid="""
        3 . 6 9 . . 5 1 7
        1 . 7 6 . 3 9 . 4
        . 4 9 1 7 . 3 . 6
        . 1 5 . 6 9 8 7 3
        . 9 3 7 . 8 6 5 1
        7 6 8 5 3 1 2 4 9
        6 3 2 . 1 . 7 9 .
        . . 1 3 9 7 4 6 2
        9 7 4 . . 6 1 3 .
    """,
    marks="2 8: r1c2 r2c8 r3c8; 2 4 8: r1c5; 2 4: r1c6; 2 5 8: r2c2 r2c5 r3c1 r9c5; 2 5: r3c6; 5 8: r8c1 r8c2",
    finds="not 8: r9c5",
)


@technique(tier=3, needs=Line, on=each_digit, example=EXAMPLE)
def jellyfish(grid: Grid, digit: Digit) -> Iterator[Deduction]:
    """If four rows have a digit only in the same four columns, the rest of those columns cannot have it.

    This is a swordfish one size up. Four rows need four copies of the digit, each in a different column, so they
    use all four columns up. It works as well with rows and columns swapped.
    """
    return fish(grid, digit, 4)
