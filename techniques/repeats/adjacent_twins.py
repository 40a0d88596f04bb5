from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument, mention
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.repeats.twins import Repeats, Twins, each_repeated_number
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import SHADED, shaded

EXAMPLE = Example("hitori", "2 2 1 2 / 1 3 4 4 / 3 4 2 1 / 4 1 3 3", finds="shaded: r1c4")


@technique(tier=2, needs=(Twins, Apart), on=each_repeated_number, example=EXAMPLE)
def adjacent_twins(grid: Grid, subject: tuple[Repeats, int]) -> Iterator[Deduction]:
    """When two equal numbers are side by side, every other copy in their line is shaded.

    The two cannot both be shaded, since they touch. So one of them stays, and whichever it is, the line has used
    up that number.
    """
    repeats, cell = subject
    twins = repeats.twins[cell]
    for partner in twins:
        touching = partner > cell and partner in grid.lattice.neighbours[cell]
        if touching and (others := [twin for twin in twins if twin in repeats.twins[partner] and grid[twin] != SHADED]):
            yield Deduction(shaded(others), partial(why, repeats, cell, partner, others))


def why(repeats: Repeats, cell: int, partner: int, others: list[int]) -> Reason:
    twins = mention(f"the {repeats.number[cell]}s", f"in {listed(repeats.cited([cell, partner]))}")
    because = Argument(f"{twins} touch, and one of them must stay", gist=f"one of {twins} stays")
    return Reason(because, repeats.cited([cell, partner, *others]))
