from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import Permutation, each_permutation
from deduce.rules.digits.subsets import hidden_sets

EXAMPLE = Example(
    "sudoku",
    grid="""
        6 1 3 2 4 7 8 5 9
        . 8 5 9 3 6 4 . 1
        . . . 1 5 8 . 6 .
        1 2 6 4 8 9 . . .
        . . . 3 2 5 1 8 6
        5 3 8 7 6 1 9 4 2
        3 6 . 5 1 . 7 9 8
        9 5 1 8 7 . 6 . .
        8 7 . 6 9 3 . 1 .
    """,
    marks="2 4 7 9: r3c3; 4 7 9: r5c3; 2 4: r7c3 r9c3",
    finds="7 9: r3c3 r5c3",
)


@technique(tier=2, needs=Permutation, on=each_permutation, example=EXAMPLE)
def hidden_pair(grid: Grid, house: Permutation) -> Iterator[Deduction]:
    """Two digits that fit in only two cells of a house leave no room there for another.

    Count the places of each missing digit in a row, column or box. If two digits have the same two places, they
    fill both, and the other pencil marks there can go.
    """
    return hidden_sets(grid, house, 2)
