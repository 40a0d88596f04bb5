from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import Growing
from deduce.rules.growth.patches import headed_by
from deduce.rules.growth.room import each_remote_cell, isolation, outskirts
from deduce.rules.shading.cells import opened

EXAMPLE = Example(
    "diamonds", grid=". . o . / . . . . / . . . . / s . . o", marks="open: r1c1; 1 2: r1c3", finds="open: r2c1"
)


@technique(tier=3, needs=Growing, on=each_remote_cell, example=EXAMPLE)
def way_to_a_shape(grid: Grid, head: int) -> Iterator[Deduction]:
    """Unshaded cells without a shape take any cell that they must pass to reach one.

    They may have several undecided neighbours, of which all but one lead to dead ends or to circles that are too
    small. Or their ways may all run through one gap further on.
    """
    if (patch := headed_by(grid, head)) and not patch.seeds:
        for cell in outskirts(grid, patch):
            if cut_off := isolation(grid, patch.cells, without=cell):
                yield Deduction(
                    opened([cell]), partial(cut_off.reason_for, grid, patch, f"without {grid.names[cell]}, ")
                )
