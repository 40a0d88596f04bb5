from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import DIGITS, highest, lowest, span
from deduce.rules.growth.patches import Patch, Patches, showing
from deduce.rules.growth.shape_counts import Circle
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import SHADED, is_undecided, open_in, opened, shaded
from deduce.rules.sums.arithmetic import Lane, front, groups, shared, sums, totals
from deduce.rules.sums.company import each_sum_among_regions
from deduce.rules.sums.first_sum import Finding, FirstSum, explained, lane_of
from deduce.rules.sums.wording import at_most, cells_of

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / o . . . / . . . . / . . . s",
    outside={"left": ". A . ."},
    marks="unshaded: r1c1; 2 3: A",
    finds="shaded: r2c2",
)


@technique(tier=3, needs=(FirstSum, Circle), on=each_sum_among_regions, example=EXAMPLE)
def swelling_circle(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A cell is shaded if its own digit, and what it adds to a circle in the group, would be too much for the clue.

    When a circle stands in a clue's group, one more cell in that group counts twice: it brings a digit, and it makes
    the circle's region, and so the circle's digit, larger.
    """
    lane = lane_of(grid, clue)
    for position in front(lane):
        if not is_undecided(lane.cells[position]):
            continue
        joined = grid.tracker(Patches).joined(cell := clue.cells[position])
        for circle in (circle for circle in joined.circles if circle.cell in clue.cells):
            swelling = Swelling(position, clue.cells.index(circle.cell), len(joined.cells))
            if swelling.too_much(lane):
                yield Deduction(shaded([cell]), partial(why, grid, clue, swelling, circle, joined))


class Swelling(NamedTuple):
    """Unshading the cell at one position would make the circle at another at least so large."""

    position: int
    circle: int
    size: int

    def least(self, lane: Lane, group: range) -> int:
        return lowest(sums(lane.having(self.circle, lane.cells[self.circle] & span(self.size, 9)).digits(group)))

    def too_much(self, lane: Lane) -> Finding | None:
        core = shared(groups(lane.having(self.position, DIGITS).cells))
        if self.position in core and self.circle in core and self.least(lane, core) > highest(totals(lane)):
            return Finding(((self.position, SHADED),), (core,))
        return None

    def tell(self, clue: FirstSum, lane: Lane, finding: Finding) -> str:
        (core,) = finding.groups
        return (
            f"{clue.label} [is|would be] {at_most(totals(lane))}. Unshading {clue.names[self.position]} would raise "
            f"the size of its region, which {clue.names[self.circle]} counts, to at least {self.size}. "
            f"Then {cells_of(clue.names, core)} would make at least {self.least(lane, core)}"
        )


def why(grid: Grid, clue: FirstSum, swelling: Swelling, circle: Shape, joined: Patch) -> Reason:
    cell = clue.cells[swelling.position]
    region = open_in(grid, joined.cells)
    summed = explained(grid, clue, lane_of(grid, clue), swelling.too_much, swelling.tell)
    premises = [*summed.premises, *opened(region)]
    return Reason(summed.because, [*summed.clues, *circle.clues], premises, showing(grid, region, [cell]))
