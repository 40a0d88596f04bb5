"""A cell that cannot be a clue's group by itself: it is unshaded only if the next one is."""

from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.deduction import Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY
from deduce.rules.digits.houses import DIGITS
from deduce.rules.growth.patches import Patches
from deduce.rules.growth.shape_counts import Circle
from deduce.rules.shading.blocks import Block, blocks_at
from deduce.rules.shading.cells import SHADED, fence, is_undecided
from deduce.rules.sums.arithmetic import Lane, makes, remembered, totals
from deduce.rules.sums.first_sum import Finding, FirstSum, explained, lettered_lane
from deduce.rules.sums.wording import misfit


class Company(NamedTuple):
    """Two undecided cells at the front of a clue's line."""

    clue: FirstSum
    first: int
    second: int

    def blocks(self, grid: Grid) -> list[Block]:
        """The 2x2 blocks that hold both."""
        return [block for block in blocks_at(grid.lattice)[self.first] if self.second in block]

    def reason(self, grid: Grid) -> Reason:
        return explained(grid, self.clue, lettered_lane(grid, self.clue), _not_alone, _tell)


def company(grid: Grid, clue: FirstSum) -> Company | None:
    if not (finding := _not_alone(lettered_lane(grid, clue))):
        return None
    (alone,) = finding.groups
    return Company(clue, clue.cells[alone.start], clue.cells[alone.stop])


@remembered
def _not_alone(lane: Lane) -> Finding | None:
    start = next((position for position, mask in enumerate(lane.cells) if mask != SHADED), len(lane.cells))
    alone = range(start, start + 1)
    if sum(map(is_undecided, lane.cells[start : start + 2])) < 2 or makes(lane, alone) & totals(lane):
        return None
    return Finding(((alone.stop, DIGITS),), (alone,))


def _tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    (alone,) = finding.groups
    return f"{clue.asks(lane, finding.groups)}, and {misfit(clue.names, clue.word, lane, alone)}"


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
