from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.boundaries import Boundary, each_face, short_boundaries
from deduce.rules.loop.single import Loop

EXAMPLE = Example(
    "slitherlink",
    grid=". . . . / . . . . / . . . . / . . . .",
    marks="cross: r1c2-r1c3 r2c2-r2c3 r2c1-r3c1",
    finds="cross: r2c2-r3c2",
)


@technique(tier=3, needs=Loop, on=each_face, example=EXAMPLE)
def bridge(grid: Grid, face: int) -> Iterator[Deduction]:
    """The only way into an area is no way at all.

    A loop that goes into an area must come out again by another way. When crosses and the border fence an area off
    except for one segment, cross that out too. It is a dead end, however roomy.
    """
    for boundary in short_boundaries(grid, face):
        if boundary.is_bridge:
            yield Deduction(boundary.marks(), partial(why, grid, boundary))


def why(grid: Grid, boundary: Boundary) -> Reason:
    gap = grid.names[boundary.marks()[0][0]]
    return boundary.with_gap(
        f"{gap} [is|would be] the only gap in a fence of crosses, and the loop could go through it but not come back"
    )
