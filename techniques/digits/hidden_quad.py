from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import Permutation, each_permutation
from deduce.rules.digits.subsets import hidden_sets

EXAMPLE = Example(
    "sudoku",
    grid="""
        . 9 . 1 3 . . . 2
        1 3 . 2 8 . . 9 .
        2 8 5 6 7 9 . . 1
        4 2 . 7 5 6 . 1 9
        . 1 . 4 9 . . 5 .
        5 7 9 3 1 . . . 6
        . 5 2 9 4 3 1 6 .
        3 4 1 8 6 7 9 2 5
        9 6 . 5 2 1 . . .
    """,
    marks="4 5 6 7 8: r1c7; 4 7 8: r1c8; 4 5 6 7: r2c7; 4 7: r2c9; 3 4: r3c7 r3c8",
    finds="5 6 7 8: r1c7 r1c8 r2c7 r2c9",
)


@technique(tier=3, needs=Permutation, on=each_permutation, example=EXAMPLE)
def hidden_quad(grid: Grid, house: Permutation) -> Iterator[Deduction]:
    """Four digits that fit in only four cells of a house leave no room there for another.

    This hides in a row, column or box that is nearly empty. Four digits that fit nowhere but in four of its cells
    fill those cells, and the other pencil marks there can go.
    """
    return hidden_sets(grid, house, 4)
