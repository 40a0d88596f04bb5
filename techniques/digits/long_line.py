from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import Distinct, each_row_and_column
from deduce.rules.growth.growing import Growing
from deduce.rules.shading.cells import opened, shaded

EXAMPLE = Example(
    "diamonds",
    grid="o . . . s . . . . s . / . . . . . . . . . . . / . . . . . o . . . . .",
    marks="unshaded: r2c1 r2c2 r2c3 r2c4 r2c6 r2c7 r2c8 r2c9 r2c11",
    finds="shaded: r2c10",
)


@technique(tier=2, needs=(Distinct, Growing), on=each_row_and_column, example=EXAMPLE)
def long_line(grid: Grid, line: Distinct) -> Iterator[Deduction]:
    """A line with nine unshaded cells has used every digit, and the rest of it is shaded.

    Digits stay distinct along a whole row or column, across its shaded cells. On a grid of more than nine rows
    or columns, count the unshaded cells of each line.
    """
    filled = line.filled(grid)
    if line.digits.bit_count() <= len(filled) < len(line.members):
        enough = filled[: line.digits.bit_count()]
        rest = [cell for cell in line.members if cell not in enough]
        yield Deduction(shaded(rest), partial(why, line, enough))


def why(line: Distinct, filled: list[int]) -> Reason:
    because = f"{line.name} [has|would have] {len(filled)} unshaded cells, which [use|would use] up every digit"
    return Reason(because, premises=opened(filled), witness=line.witness)
