from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import Permutation, each_permutation
from deduce.rules.digits.subsets import hidden_sets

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
    marks="1 6: r2c1 r2c2; 1 4 9: r2c7; 1 3 4: r2c8; 1 3 4 9: r2c9",
    finds="3 4 9: r2c7 r2c8 r2c9",
)


@technique(tier=2, needs=Permutation, on=each_permutation, example=EXAMPLE)
def hidden_triple(grid: Grid, house: Permutation) -> Iterator[Deduction]:
    """Three digits that fit in only three cells of a house leave no room there for another.

    Look for three digits with at most three places each in a row, column or box. Not every digit need fit every
    one of the three cells. They fill all three, and the other pencil marks there can go.
    """
    return hidden_sets(grid, house, 3)
