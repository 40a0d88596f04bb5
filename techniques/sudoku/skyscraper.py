from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.patterns import linked_pairs
from deduce.rules.digits.sudoku import Digit, House, Line, each_digit

EXAMPLE = Example(
    "sudoku",
    grid="""
        3 7 8 2 . . 4 5 9
        2 1 9 5 8 4 7 6 3
        6 5 4 3 9 7 1 2 8
        . 8 2 6 7 3 9 . 5
        . 6 3 1 5 9 8 . 2
        5 9 . 4 2 8 6 3 .
        9 3 . 7 . 5 2 8 4
        . 2 5 8 4 . 3 9 .
        8 4 . 9 3 2 5 . .
    """,
    marks="4 7: r5c8; 1 7: r6c9 r9c8; 1 6: r8c6; 1 6 7: r8c9",
    finds="not 7: r6c9 r9c8",
)


@technique(tier=3, needs=Line, on=each_digit, example=EXAMPLE)
def skyscraper(grid: Grid, digit: Digit) -> Iterator[Deduction]:
    """Two parallel lines with two places each for a digit, level at one end, put it at one of the other ends.

    The level ends see each other, so at most one holds the digit. At least one of the two tops then does, and a
    cell that sees both tops cannot. Look for an X-wing with one corner out of line.
    """
    return linked_pairs(grid, digit, parallel)


def parallel(one: House, other: House) -> bool:
    return isinstance(one, Line) and isinstance(other, Line) and one.is_row == other.is_row
