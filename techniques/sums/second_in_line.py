from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import Growing
from deduce.rules.growth.patches import continued, showing
from deduce.rules.shading.blocks import Block, NoShadedBlock, block_label
from deduce.rules.shading.cells import SHADED, opened, shaded
from deduce.rules.sums.company import Company, company, each_sum_among_regions
from deduce.rules.sums.first_sum import FirstSum

EXAMPLE = Example(
    "diamonds",
    grid=". . s . / . . . . / . . . . / o . . .",
    outside={"left": ". AB . ."},
    marks="shaded: r1c1 r1c2",
    finds="unshaded: r2c2",
)


@technique(tier=3, needs=(FirstSum, NoShadedBlock, Growing), on=each_sum_among_regions, example=EXAMPLE)
def second_in_line(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A line's second cell is unshaded if the first cannot be the group by itself, and they cannot both be shaded.

    Beside two shaded cells, one of the first two cells must be unshaded to break up the 2x2 block. Under a two-letter
    clue the first would need the second for company, so the second is unshaded either way.
    """
    if pair := company(grid, clue):
        for block in pair.blocks(grid):
            if len(walls := [cell for cell in block if grid[cell] == SHADED]) == 2:
                yield Deduction(opened([pair.second]), partial(why, grid, pair, block, walls))


def why(grid: Grid, pair: Company, block: Block, walls: list[int]) -> Reason:
    first, second = grid.names[pair.first], grid.names[pair.second]
    rest = f". Shading {second} would therefore shade {first} too, and fill {block_label(grid, block)}"
    return continued(pair.reason(grid), rest, shaded(walls), showing(grid, block))
