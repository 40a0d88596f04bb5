from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import Distinct, each_house
from deduce.rules.digits.subsets import naked_sets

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
    marks="1 3 4 9: r2c9; 1 2: r3c9; 1 2 4: r5c9; 3 4 9: r6c9; 1 4: r9c9",
    finds="not 1 2 4: r2c9 r6c9",
)


@technique(tier=2, needs=Distinct, on=each_house, example=EXAMPLE)
def naked_triple(grid: Grid, house: Distinct) -> Iterator[Deduction]:
    """Three cells with only three candidates between them take those digits from the rest of their house.

    The cells need not have all three: 12, 23 and 13 in one row, column or box will do. Three cells need three
    different digits, so all are used. Three letters of a cipher work the same way.
    """
    return naked_sets(grid, house, 3)
