from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.patterns import locked_candidates
from deduce.rules.digits.sudoku import Box, each_box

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
    marks="4 5: r7c7; 2 3 5: r8c1; 2 3 4: r8c3; 2 4: r8c8; 2 4 5: r8c9",
    finds="not 2: r8c1 r8c3",
)


@technique(tier=2, needs=Box, on=each_box, example=EXAMPLE)
def pointing(grid: Grid, box: Box) -> Iterator[Deduction]:
    """If a box has a digit's places all in one line, the rest of that line cannot have it.

    The box needs the digit, and wherever it goes it lands in that row or column. The two or three pencil marks
    point along the line at the ones to rub out. This is one of the two kinds of locked candidates.
    """
    return locked_candidates(grid, box, box.lines)
