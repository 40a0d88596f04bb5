from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import TREES, each_tree
from deduce.rules.growth.patches import headed_by, route, showing
from deduce.rules.shading.cells import opened, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". . . . . / . . . . . / . s . . . / . . . . . / . . . . .",
    marks="open: r2c2 r2c3 r2c4 r3c4 r4c4 r4c2",
    finds="shaded: r4c3",
)


@technique(tier=3, needs=TREES, on=each_tree, example=EXAMPLE)
def no_ring(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell that would close a ring of unshaded cells is shaded.

    The cell inside the ring is shaded, or there would be an unshaded 2x2 block. The loop would have to collect it
    by both of the region's doors, and could then never get out to the other shaded cells.
    """
    if (patch := headed_by(grid, head)) and len(patch.cells) >= 7:
        for cell in patch.liberties(grid):
            ends = [other for other in grid.lattice.neighbours[cell] if other in patch.cells]
            if len(ends) == 2 and len(way := route(grid, patch, *ends)) == 7:
                because = (
                    f"unshading {grid.names[cell]} would close a ring, "
                    "and the shaded cell inside would take both doors and trap the loop"
                )
                yield Deduction(shaded([cell]), partial(Reason, because, (), opened(way), showing(grid, way, [cell])))
