from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.patterns import locked_candidates
from deduce.rules.digits.sudoku import Box, Line, each_line

EXAMPLE = Example(
    "sudoku",
    grid="""
        6 4 5 . 1 7 8 . 9
        . 9 8 . 4 5 6 7 1
        1 7 . 8 9 6 . 5 .
        4 3 6 1 5 2 9 8 7
        8 2 1 6 7 9 . . .
        7 5 9 4 3 8 2 1 6
        . 1 . 7 6 3 . 9 8
        . 6 . 9 8 1 7 . .
        9 8 7 5 2 4 1 6 3
    """,
    marks="2 5: r7c1; 2 4: r7c3; 4 5: r7c7; 2 3 5: r8c1; 2 3 4: r8c3",
    finds="not 2: r8c1 r8c3",
)


@technique(tier=2, needs=Box, on=each_line, example=EXAMPLE)
def claiming(grid: Grid, crossing: tuple[Line, list[Box]]) -> Iterator[Deduction]:
    """If a line has a digit's places all in one box, the rest of that box cannot have it.

    The row or column needs the digit, and wherever it goes it lands in that box. So the line claims the box's
    copy. This is one of the two kinds of locked candidates, and is also called box-line reduction.
    """
    return locked_candidates(grid, *crossing)
