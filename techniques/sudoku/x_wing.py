from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.patterns import fish
from deduce.rules.digits.sudoku import Digit, Line, each_digit

EXAMPLE = Example(
    "sudoku",
    grid="""
        2 3 7 8 1 . 9 . 4
        1 5 9 3 . . 8 . 7
        4 8 6 . 9 7 1 . 3
        . 1 . 7 . . 6 9 8
        7 6 . . 8 9 3 1 5
        . 9 8 . . 1 7 4 2
        8 2 1 9 5 3 4 7 6
        9 7 5 . . 8 2 3 1
        6 4 3 1 7 2 5 8 9
    """,
    marks="2 4 6: r2c5; 3 5: r6c1; 5 6: r6c4; 3 6: r6c5; 4 6: r8c4 r8c5",
    finds="not 6: r2c5",
)


@technique(tier=3, needs=Line, on=each_digit, example=EXAMPLE, title="X-wing")
def x_wing(grid: Grid, digit: Digit) -> Iterator[Deduction]:
    """If two rows have a digit only in the same two columns, the rest of those columns cannot have it.

    The four places form a rectangle, and the digit takes one diagonal or the other. Either way both columns get
    their copy from these rows. It works as well with rows and columns swapped.
    """
    return fish(grid, digit, 2)
