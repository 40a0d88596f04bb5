from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import Distinct, each_house
from deduce.rules.digits.subsets import naked_sets

EXAMPLE = Example(
    "sudoku",
    grid="""
        . 2 . . . . 8 6 3
        1 8 7 2 6 3 5 4 9
        3 6 4 8 . . 1 7 2
        6 3 2 . . . 7 9 4
        4 . . . . . 6 3 8
        7 9 8 . . 6 2 1 5
        2 . . 6 . 4 3 8 7
        . 4 3 7 . 1 9 2 6
        . 7 6 . . . 4 5 1
    """,
    marks="1 4 5 7 9: r1c5; 5 9: r3c5 r7c5; 1 5 8: r4c5; 1 2 5 7 9: r5c5; 5 8: r8c5; 2 3 8 9: r9c5",
    finds="not 1 5 8 9: r1c5 r5c5 r9c5",
)


@technique(tier=3, needs=Distinct, on=each_house, example=EXAMPLE)
def naked_quad(grid: Grid, house: Distinct) -> Iterator[Deduction]:
    """Four cells with only four candidates between them take those digits from the rest of their house.

    Gather the cells of a row, column or box that have few pencil marks, and see whether four of them draw on
    the same four digits. If so they use all four. Four tens letters of a cipher use up 1 to 4 in this way.
    """
    return naked_sets(grid, house, 4)
