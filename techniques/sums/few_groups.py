from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.sums.arithmetic import FEW_GROUPS, Lane, common_marks, few_fills, fills, fitting, remembered
from deduce.rules.sums.first_sum import Finding, FirstSum, argue, each_sum, lettered_lane
from deduce.rules.sums.wording import addition, cells_of

EXAMPLE = Example(
    "diamonds",
    grid=". o . . / . . . . / s . . . / . . . s",
    outside={"left": ". A . ."},
    marks="shaded: r2c3; 7: A; 3 5 7: r2c1; shaded 1 2 3: r2c2",
    finds="shaded 2 7: r2c2; 5 7: r2c1",
)


@technique(tier=3, needs=FirstSum, on=each_sum, example=EXAMPLE)
def few_groups(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """When a clue can be met in only a few ways, mark what they have in common.

    With most of the pencil marks gone, write out each group and its digits that would make the clue. A cell
    keeps only what it is in one of them, and a letter only the values that they spell. Mind the letters printed
    in the line: the clue's last letter must hold the last figure of the sum.
    """
    return argue(grid, clue, lettered_lane(grid, clue), in_common, tell)


@remembered
def in_common(lane: Lane) -> Finding | None:
    if len(fitting(lane)) > FEW_GROUPS or not (ways := few_fills(lane)):
        return None
    return Finding(common_marks(lane, ways), fitting(lane))


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    options = (
        f"{listed(map(addition, ways), 'or')} in {cells_of(clue.names, group)}"
        for group in finding.groups
        if (ways := list(fills(lane, group)))
    )
    return (
        f"{clue.reads(lane)}, which [can|could] be made only as {', or as '.join(options)}{clue.letters_in_line(lane)}"
    )
