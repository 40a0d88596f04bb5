from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import DIGITS
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, each_patch_with_digits, headed_by, showing
from deduce.rules.shading.cells import opened

EXAMPLE = Example(
    "diamonds",
    grid=". . . . . . / . s . . . . / . . . . . . / . . . . . . / . . . . . .",
    marks="1 2 3 4 5 6 7 8: r2c2 r2c3 r2c4 r2c5 r3c2 r4c2 r3c5 r4c5; open: r4c4",
    finds="9: r4c4",
)


@technique(tier=2, needs=DistinctInRegions, on=each_patch_with_digits, example=EXAMPLE)
def region_of_nine(grid: Grid, head: int) -> Iterator[Deduction]:
    """A region of nine cells holds every digit, so a digit with one place in it goes there.

    This holds only for nine cells. A smaller region may leave any digit out.
    """
    if (patch := headed_by(grid, head)) and len(patch.cells) == DIGITS.bit_count():
        for digit in bits(DIGITS):
            if len(places := [cell for cell in patch.cells if grid[cell] >> digit & 1]) == 1:
                yield Deduction([(places[0], 1 << digit)], partial(why, grid, patch, places[0], digit))


def why(grid: Grid, patch: Patch, place: int, digit: int) -> Reason:
    return Reason(
        f"with nine cells, {patch.label(grid)} [needs|would need] every digit, and {digit} fits only one of them",
        premises=[*opened(patch.cells), *((cell, ~(1 << digit)) for cell in patch.cells if cell != place)],
        witness=showing(grid, patch.cells),
    )
