from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import capitalised, counted
from deduce.rules.growth.growing import Growing
from deduce.rules.growth.patches import Patch, continued, headed_by, showing
from deduce.rules.growth.room import each_seed
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.blocks import Block, NoShadedBlock, blocks_at
from deduce.rules.shading.cells import SHADED, opened, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . o . . / s . . . / . . . .",
    marks="3: r2c2; open: r2c3; shaded: r4c2 r4c3",
    finds="shaded: r1c2 r1c3 r2c1 r2c4",
)


@technique(tier=3, needs=(Growing, NoShadedBlock), on=each_seed, example=EXAMPLE, title="2x2 forces growth")
def block_forces_growth(grid: Grid, head: int) -> Iterator[Deduction]:
    """When only a region's neighbours can keep a 2x2 block from being all shaded, the region takes one of them.

    So its circle counts at least one more cell for each such block, if the blocks offer different cells. When that
    uses up all that the circle allows, the region cannot grow anywhere else.
    """
    if not (patch := headed_by(grid, head)) or not (blocks := waiting_blocks(grid, patch)):
        return
    size = len(patch.cells) + len(blocks)
    for circle in patch.circles:
        yield Deduction(circle.at_least(size), partial(why_larger, grid, patch, blocks, circle))
    elsewhere = [cell for cell in patch.liberties(grid) if not any(cell in block for block in blocks)]
    if elsewhere and size == patch.most(grid):
        yield Deduction(shaded(elsewhere), partial(why_full, grid, patch, blocks))


def waiting_blocks(grid: Grid, patch: Patch) -> dict[Block, list[int]]:
    """Blocks whose cells are all shaded but for some liberties of the patch, no two sharing a liberty."""
    masks, found, offered = grid.masks, {}, set[int]()
    liberties = patch.liberties(grid)
    for cell in liberties:
        for block in blocks_at(grid.lattice)[cell]:
            left = [other for other in block if masks[other] != SHADED]
            if all(other in liberties and other not in offered for other in left):
                found[block] = left
                offered.update(left)
    return found


def why_growing(grid: Grid, patch: Patch, blocks: dict[Block, list[int]]) -> Reason:
    choices = ", and ".join(grid.named(left, "or") for left in blocks.values())
    walls = [cell for block, left in blocks.items() for cell in block if cell not in left]
    return Reason(
        f"{patch.label(grid)} [has|would have] {counted(len(patch.cells), 'cell')}, "
        f"and to avoid a shaded 2x2 block must take {choices}",
        premises=[*opened(patch.cells), *shaded(walls)],
        witness=showing(grid, patch.cells, [cell for block in blocks for cell in block]),
    )


def why_larger(grid: Grid, patch: Patch, blocks: dict[Block, list[int]], circle: Shape) -> Reason:
    return why_growing(grid, patch, blocks)._replace(clues=circle.clues)


def why_full(grid: Grid, patch: Patch, blocks: dict[Block, list[int]]) -> Reason:
    growing = why_growing(grid, patch, blocks)
    return continued(patch.ceiling(grid), f". {capitalised(growing.because)}", growing.premises, growing.witness or {})
