from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import lowest, span
from deduce.rules.sums.arithmetic import LARGEST_SUM, Lane, groups, shared, spelling, sums, word
from deduce.rules.sums.first_sum import Finding, FirstSum, argue_each, each_sum, lane_of
from deduce.rules.sums.wording import cells_of

EXAMPLE = Example(
    "diamonds",
    grid="o . . . / . . . . / . . . s / . . . .",
    outside={"left": ". A . ."},
    marks="unshaded: r2c1 r2c2 r2c3",
    finds="6 7 8 9: A",
)


@technique(tier=2, needs=FirstSum, on=each_sum, example=EXAMPLE)
def least_sum(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A clue is at least what the cells that are surely in its group make.

    Two cells make at least 3, three make 6, four 10 and five 15, and pencil marks raise those figures. This
    takes the small values away from a letter, even while the group can still grow.
    """
    return argue_each(grid, clue, lane_of(grid, clue), word, least, tell)


def least(lane: Lane, position: int) -> Finding | None:
    core = shared(groups(lane.cells))
    if not core or not (made := sums(lane.digits(core))):
        return None
    return Finding((spelling(lane, span(lowest(made), LARGEST_SUM))[position],), (core,))


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    (core,) = finding.groups
    return (
        f"the group of {clue.label} [includes|would include] {cells_of(clue.names, core)} "
        f"and [makes|would make] at least {lowest(sums(lane.digits(core)))}{clue.other_letter(lane, finding)}"
    )
