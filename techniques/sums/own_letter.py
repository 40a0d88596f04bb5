from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.digits.cipher import Lettered
from deduce.rules.sums.arithmetic import OTHER, Lane, besides
from deduce.rules.sums.first_sum import (
    Finding,
    FirstSum,
    each_sum,
    lettered_shadings,
    tell_shading,
)
from deduce.rules.sums.wording import cells_of

EXAMPLE = Example(
    "diamonds",
    grid="o . o . / A . . . / . . . . / . . . .",
    outside={"left": ". A . ."},
    marks="unshaded: r2c1",
    finds="shaded: r2c2",
)


@technique(tier=2, needs=(FirstSum, Lettered), on=each_sum, example=EXAMPLE, formerly=("other-letter",))
def own_letter(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A one-letter clue's group is that letter's cell alone, or has two cells if it holds another letter.

    If the clue is E and the group has an E in it, the E is the whole sum, so nothing can stand beside it. A cell
    with a different letter cannot be the whole sum, so it needs company. Neither depends on what E stands for.
    """
    if clue.form == "A" and any(clue.printed):
        yield from lettered_shadings(grid, clue, tell)


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    if len(finding.groups) != 1:
        return tell_shading(clue, lane, finding)
    (group,), position = finding.groups, finding.marks[0][0]
    own = lane.own_in(group) if len(group) > 1 else None
    if own == group.start != position:
        whole = f"{clue.label} [starts|would start] on its own letter in {clue.names[own]}, which is the whole sum"
        return Argument(whole, gist="a one-letter clue that starts on its own letter ends there")
    if own is not None:
        others = cells_of(clue.names, besides(group, own))
        return f"{clue.label} [cannot|could not] add {others} to its own letter in {clue.names[own]}"
    if len(group) == 1 and lane.printed[group.start] == OTHER:
        whole = f"{clue.label} cannot be the different letter in {clue.names[group.start]} alone"
        return Argument(whole, gist="a one-letter clue is never a different letter alone")
    return tell_shading(clue, lane, finding)
