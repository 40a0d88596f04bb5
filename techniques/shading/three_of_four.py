from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.shading.blocks import Block, NoBlock, each_block

EXAMPLE = Example(
    "diamonds", grid=". . . . / . . . o / . . . . / o . . s", marks="shaded: r1c1 r1c2 r2c1", finds="open: r2c2"
)


@technique(tier=1, needs=NoBlock, on=each_block, example=EXAMPLE)
def three_of_four(grid: Grid, site: tuple[NoBlock, Block]) -> Iterator[Deduction]:
    """When three cells of a 2x2 block are alike, the fourth is the opposite.

    Look for an L of three shaded cells, or of three unshaded ones, and mark the cell in its crook. Each new mark
    lies in up to four blocks, so check them all before you move on.
    """
    rule, block = site
    if len(alike := rule.alike(grid, block)) == 3:
        fourth = sum(block) - sum(alike)
        yield Deduction([(fourth, ~rule.kind)], partial(why, grid, rule, block, alike))


def why(grid: Grid, rule: NoBlock, block: Block, alike: list[int]) -> Reason:
    reason = rule.filled(grid, block, alike, "[has|would have] three")
    return reason._replace(because=Argument(reason.because, gist=f"no 2x2 block has four {rule.filling}"))
