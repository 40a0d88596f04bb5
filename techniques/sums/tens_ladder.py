from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import highest, span
from deduce.rules.sums.arithmetic import FEW_GROUPS, Lane, groups, longest, remembered, spelling, sums
from deduce.rules.sums.first_sum import Finding, FirstSum, argue, each_sum, lane_of
from deduce.rules.sums.wording import cells_of

EXAMPLE = Example(
    "diamonds",
    grid=". . . s / . . . . / . . . o / . . . .",
    outside={"left": ". AB . ."},
    marks="unshaded: r2c1 r2c2; shaded: r2c3",
    finds="1: A",
)


@technique(tier=2, needs=FirstSum, on=each_sum, example=EXAMPLE)
def tens_ladder(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """The room for a group limits its clue, and above all the tens letter.

    Two cells reach 17 at most, three reach 24 and six reach 39, so their tens letters are at most 1, 2 and 3.
    Pencil marks lower the limit further, for one-letter clues too.
    """
    return argue(grid, clue, lane_of(grid, clue), limit, tell)


@remembered
def limit(lane: Lane) -> Finding | None:
    widest = longest(groups(lane.cells))
    made = [sums(lane.digits(group)) for group in widest]
    if len(widest) > FEW_GROUPS or not all(made):
        return None
    return Finding(spelling(lane, span(1, highest(max(made))))[:1], widest)


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    most = max(highest(sums(lane.digits(group))) for group in finding.groups)
    room = " or within ".join(cells_of(clue.names, group) for group in finding.groups)
    return (
        f"the group of {clue.label} [lies|would lie] within {room} "
        f"and [makes|would make] at most {most}{clue.other_letter(lane, finding)}"
    )
