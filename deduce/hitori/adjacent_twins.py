from collections.abc import Iterator
from functools import partial

from deduce.extend import SHADED, Apart, Argument, Deduction, Example, Grid, Reason, listed, mention, shaded, technique
from deduce.hitori.twins import Repeats, Twins, each_repeated_number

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
