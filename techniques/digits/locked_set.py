from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.cipher import Cipher
from deduce.rules.digits.houses import Distinct, each_house
from deduce.rules.digits.subsets import naked_sets, pencilled

EXAMPLE = Example(
    "diamonds",
    grid=". . . s / . . . o / . . . . / . . . o",
    marks="1 2 3: A B; 1 2 3 4: C; 3 4 5: D E",
    finds="0 6 7 8 9: F",
)


@technique(tier=3, needs=Cipher, on=each_house, example=EXAMPLE)
def locked_set(grid: Grid, house: Distinct) -> Iterator[Deduction]:
    """Five or more unshaded cells of a line with as many digits between them take those digits from the rest of it.

    This is a naked pair on a larger scale. It pays where small sums and circles keep many cells of a line to the
    low digits. Five letters of a cipher work the same way.
    """
    for size in range(5, min(len(pencilled(grid, house)) + 1, 9)):
        yield from naked_sets(grid, house, size)
