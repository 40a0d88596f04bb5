from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.cells import open_in, shaded
from deduce.rules.shading.connected import Connected, parts_of, shut_in, unless_walls

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . . . . / . . . . / . . . o",
    rules=("open-connected",),
    marks="shaded: r1c2 r2c1",
    finds="shaded: r1c1",
)


@technique(tier=2, needs=Connected, on=unless_walls, example=EXAMPLE)
def sealed_off(grid: Grid, _: None) -> Iterator[Deduction]:
    """Cells that no open cell can reach are shaded.

    The open cells all join up. Where shaded cells may touch, they can shut in a few undecided cells. Opening any
    of those would make a second open area, so shade them all.
    """
    if known_open := open_in(grid, grid.lattice.cells)[:1]:
        for part in parts_of(grid.lattice, grid.masks):
            if known_open[0] not in part:
                yield Deduction(shaded(sorted(part)), partial(why, grid, part, known_open[0]))


def why(grid: Grid, part: list[int], outside: int) -> Reason:
    because = f"no route [leads|would lead] from {grid.names[outside]} to {grid.names[part[0]]}"
    return shut_in(grid, because, part, [outside])
