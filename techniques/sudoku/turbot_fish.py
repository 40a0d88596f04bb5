from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.patterns import linked_pairs
from deduce.rules.digits.sudoku import Box, Digit, House, each_digit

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
    marks="4 7: r5c8; 1 6: r7c3; 1 6 7: r9c3; 1 7: r9c8",
    finds="not 7: r9c8",
)


@technique(tier=3, needs=Box, on=each_digit, example=EXAMPLE)
def turbot_fish(grid: Grid, digit: Digit) -> Iterator[Deduction]:
    """A box and another house with two places each for a digit, where two ends see each other, put it at a far end.

    The ends that see each other cannot both hold the digit, so at least one of the other two does. A cell that
    sees both of those cannot. With two lines, the same argument is a skyscraper or a 2-string kite.
    """
    return linked_pairs(grid, digit, with_box)


def with_box(one: House, other: House) -> bool:
    return isinstance(one, Box) or isinstance(other, Box)
