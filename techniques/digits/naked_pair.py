from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import Distinct, each_house
from deduce.rules.digits.subsets import naked_sets

EXAMPLE = Example(
    "sudoku",
    grid="""
        4 8 . 5 6 7 1 . 9
        1 . 9 8 3 4 . 6 7
        . . . 1 9 2 8 . 4
        7 6 . . 4 8 9 1 5
        . 1 4 . 5 9 7 8 .
        8 9 5 . 7 1 . 4 2
        . 4 1 9 8 5 . 7 .
        5 3 8 7 2 6 4 9 1
        9 . . 4 1 3 . . 8
    """,
    marks="2 3: r1c3 r4c3; 3 6 7: r3c3; 2 6 7: r9c3",
    finds="not 2 3: r3c3 r9c3",
)


@technique(tier=2, needs=Distinct, on=each_house, example=EXAMPLE)
def naked_pair(grid: Grid, house: Distinct) -> Iterator[Deduction]:
    """Two cells with the same two candidates take those digits from the rest of their house.

    Look in one row, column or box for two cells with identical pairs of pencil marks. Whichever way round they
    go, both digits are used. The cells must be known to be unshaded. Two letters of a cipher work the same way.
    """
    return naked_sets(grid, house, 2)
