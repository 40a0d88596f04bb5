from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.repeats.twins import Spot, Twins, each_spot
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import is_undecided, opened

EXAMPLE = Example("hitori", "1 2 1 3 / 2 3 4 1 / 3 4 2 2 / 4 1 3 2", finds="open: r1c2")


@technique(tier=1, needs=(Twins, Apart), on=each_spot, example=EXAMPLE)
def sandwich(grid: Grid, spot: Spot) -> Iterator[Deduction]:
    """A cell between two equal numbers is unshaded.

    One of the two is shaded, and the cell between touches both. With three equal numbers in a row, the middle
    one stays and so both ends go. Sandwiches need no other marks, which makes them the usual way in.
    """
    if is_undecided(grid[spot.cell]):
        for twin, other in spot.knock_on.items():
            if twin > other and twin in grid.lattice.neighbours[spot.cell]:
                yield Deduction(opened([spot.cell]), partial(why, spot, other, twin))


def why(spot: Spot, first: int, second: int) -> Reason:
    repeats = spot.repeats
    first_name, between, second_name = repeats.cited([first, spot.cell, second])
    because = (
        f"one of the {repeats.number[first]}s in {first_name} and {second_name} is shaded, and {between} touches both"
    )
    return Reason(Argument(because, gist="a cell between two equal numbers stays"), (first_name, second_name))
