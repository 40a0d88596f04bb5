from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.repeats.twins import Spot, Twins, each_spot
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import is_undecided, opened

EXAMPLE = Example("hitori", "1 3 4 5 1 / 4 2 5 6 2 / 3 5 6 1 4 / 5 6 1 2 3", finds="open: r1c2")


@technique(tier=3, needs=(Twins, Apart), on=each_spot, example=EXAMPLE, lookahead=True)
def twin_neighbours(grid: Grid, spot: Spot) -> Iterator[Deduction]:
    """A cell is unshaded if two of its neighbours have twins that touch each other.

    Shading the cell would keep both neighbours, so both their twins would be shaded, side by side. Look for two
    pairs of twins in neighbouring lines that are level at one end and one step out at the other.
    """
    if is_undecided(grid[spot.cell]):
        for twin in spot.knock_on:
            for beside in grid.lattice.neighbours[twin]:
                if beside > twin and beside in spot.knock_on:
                    yield Deduction(opened([spot.cell]), partial(why, spot, twin, beside))


def why(spot: Spot, first: int, second: int) -> Reason:
    repeats, kept = spot.repeats, [spot.knock_on[first], spot.knock_on[second]]
    because = (
        f"shading {repeats.names[spot.cell]} would keep {listed(map(repeats.label, dict.fromkeys(kept)))}, "
        f"and so shade the twins in {listed(repeats.cited([first, second]))}, which touch"
    )
    return Reason(
        because,
        repeats.cited([*kept, first, second]),
        (),
        {"supposed": [[repeats.names[twin], "shaded"] for twin in (first, second)]},
    )
