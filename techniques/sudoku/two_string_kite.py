from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.patterns import linked_pairs
from deduce.rules.digits.sudoku import Box, Digit, House, Line, each_digit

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
    marks="4 7: r5c1; 1 7: r6c9 r8c1; 1 6 7: r8c9",
    finds="not 1: r8c9",
)


@technique(tier=3, needs=Box, on=each_digit, example=EXAMPLE, title="2-string kite")
def two_string_kite(grid: Grid, digit: Digit) -> Iterator[Deduction]:
    """A row and a column with two places each for a digit, tied in one box, put it at one of the far ends.

    The two ends in the box cannot both hold the digit. So at least one string has it at its far end, and the
    cell that sees both far ends cannot have it.
    """
    return linked_pairs(grid, digit, crossing)


def crossing(one: House, other: House) -> bool:
    return isinstance(one, Line) and isinstance(other, Line) and one.is_row != other.is_row
