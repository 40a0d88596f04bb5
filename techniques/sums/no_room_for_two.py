from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, Patches, showing, twinned
from deduce.rules.shading.blocks import Block, NoOpenBlock, block_label
from deduce.rules.shading.cells import open_in, opened, shaded
from deduce.rules.sums.company import Company, company, each_sum_among_regions
from deduce.rules.sums.first_sum import FirstSum

EXAMPLE = Example(
    "diamonds",
    grid="o s . . / . . . . / . . . . / . . . o",
    outside={"left": ". AB . ."},
    finds="shaded: r2c1",
)


@technique(tier=3, needs=(FirstSum, NoOpenBlock, DistinctInRegions), on=each_sum_among_regions, example=EXAMPLE)
def no_room_for_two(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A cell that cannot be the group by itself is shaded if it and the next cannot both be unshaded.

    The first cell under a two-letter clue never stands alone, nor does one that carries a different letter. So look
    at it and the next cell as a domino. If the domino would fill a 2x2 block, join two circles or two squares, or make
    a region too large, the group starts further on.
    """
    if not (pair := company(grid, clue)):
        return
    marks = shaded([pair.first])
    for block in pair.blocks(grid):
        if len(open_in(grid, block)) == 2:
            yield Deduction(marks, partial(why_block, grid, pair, block))
    joined = grid.tracker(Patches).joined_by_pair(pair.first, pair.second)
    if joined.twins:
        yield Deduction(marks, partial(why_twins, grid, pair, joined))
    elif len(joined.cells) > joined.most(grid):
        yield Deduction(marks, partial(why_too_big, grid, pair, joined))


def why_block(grid: Grid, pair: Company, block: Block) -> Reason:
    because = f"would leave no shaded cell in {block_label(grid, block)}"
    return together(grid, pair, Reason(because, (), opened(open_in(grid, block)), showing(grid, block)))


def why_twins(grid: Grid, pair: Company, joined: Patch) -> Reason:
    return together(grid, pair, twinned(grid, joined, "would join"))


def why_too_big(grid: Grid, pair: Company, joined: Patch) -> Reason:
    ceiling = joined.ceiling(grid)
    because = f"would join up {len(joined.cells)} cells, where {ceiling.because}"
    premises = [*ceiling.premises, *opened(open_in(grid, joined.cells))]
    return together(grid, pair, Reason(because, ceiling.clues, premises, showing(grid, joined.cells)))


def together(grid: Grid, pair: Company, fault: Reason) -> Reason:
    start = pair.reason(grid)
    return Reason(
        f"{start.because}. Unshading {grid.names[pair.second]} with it {fault.because}",
        [*start.clues, *fault.clues],
        [*start.premises, *fault.premises],
        fault.witness,
    )
