from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site, Why
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.lookahead import pencilled
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import DIGITS
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patches, oversized, showing, twinned
from deduce.rules.growth.shape_counts import Circle
from deduce.rules.shading.blocks import Block, NoOpenBlock, NoShadedBlock, block_label, blocks_at
from deduce.rules.shading.cells import SHADED, fence, is_undecided, open_in, opened, shaded
from deduce.rules.sums.arithmetic import Lane, makes, remembered, sums, totals
from deduce.rules.sums.first_sum import Finding, FirstSum, explained, lettered_lane
from deduce.rules.sums.wording import misfit, wanted

EXAMPLE = Example(
    "diamonds",
    grid="o s . . / . . . . / . . . . / . . . o",
    outside={"left": ". AB . ."},
    finds="shaded: r2c1",
)


def each_sum_among_regions(board: Board) -> list[Site]:
    """Every outside clue, also woken by the regions along its line and by their circles."""
    circles = [(circle.cell, ANY) for circle in board.rules_of(Circle)]
    return [
        clue.site._replace(
            watch=[
                *clue.site.watch,
                *circles,
                *(((Patches, cell), ANY) for cell in (*clue.cells, *fence(board.lattice, clue.cells))),
            ]
        )
        for clue in board.rules_of(FirstSum)
    ]


@technique(
    tier=3,
    needs=(FirstSum, NoOpenBlock, NoShadedBlock, DistinctInRegions),
    on=each_sum_among_regions,
    example=EXAMPLE,
    formerly=("second-in-line",),
)
def no_room_for_two(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A cell that cannot be the group by itself is unshaded only together with the next one.

    The first cell under a two-letter clue never stands alone, nor does one that carries a different letter. So look
    at it and the next cell as a domino. If the domino would fill a 2x2 block, join two circles or two squares, or make
    a region too large, the first cell is shaded. If the two cannot both be shaded, the second is unshaded either way.
    """
    if not (finding := not_alone(lettered_lane(grid, clue))):
        return
    first, second = clue.cells[finding.groups[0].start :][:2]
    both = f"Unshading {grid.names[second]} too would"
    as_domino = partial(why, grid, clue, opened([first, second]))
    for block in (block for block in blocks_at(grid.lattice)[first] if second in block):
        if len(open_in(grid, block)) == 2:
            yield Deduction(shaded([first]), partial(as_domino, partial(filling, grid, block, both)))
        elif sum(grid[cell] == SHADED for cell in block) == 2:
            neither = f"Shading {grid.names[second]} would shade both, and"
            filled = partial(filling, grid, block, neither)
            yield Deduction(opened([second]), partial(why, grid, clue, shaded([second, first]), filled))
    joined = grid.tracker(Patches).joined_by_pair(first, second)
    if joined.twins:
        yield Deduction(shaded([first]), partial(as_domino, partial(twinned, grid, joined, f"{both} join")))
    elif len(joined.cells) > joined.most(grid):
        yield Deduction(shaded([first]), partial(as_domino, partial(oversized, grid, joined, both)))


@remembered
def not_alone(lane: Lane) -> Finding | None:
    start = next((position for position, mask in enumerate(lane.cells) if mask != SHADED), len(lane.cells))
    alone = range(start, start + 1)
    if sum(map(is_undecided, lane.cells[start : start + 2])) < 2 or makes(lane, alone) & totals(lane):
        return None
    return Finding(((alone.stop, DIGITS),), (alone,))


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    (alone,) = finding.groups
    fault = misfit(clue.names, clue.word, lane, alone)
    if sums(lane.digits(alone)) & totals(lane) or len(clue.word) > 1:
        return f"{clue.label} cannot be {clue.names[alone.start]} alone" + ", a different letter" * (clue.form == "A")
    return f"{clue.being(wanted(lane, [alone]))}, but {fault}"


def filling(grid: Grid, block: Block, start: str) -> Reason:
    alike = [*opened(open_in(grid, block)), *shaded(cell for cell in block if grid[cell] == SHADED)]
    return Reason(f"{start} fill {block_label(grid, block)}", (), alike, showing(grid, block))


def why(grid: Grid, clue: FirstSum, tried: list[Mark], why_not: Why) -> Reason:
    start, fault = explained(grid, clue, lettered_lane(grid, clue), not_alone, tell), why_not()
    return Reason(
        Argument(f"{start.because}. {fault.because}", lookahead=True),
        [*start.clues, *fault.clues],
        [*start.premises, *fault.premises],
        (fault.witness or {}) | pencilled(grid, tried),
    )
