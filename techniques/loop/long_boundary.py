from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.boundaries import boundaries, each_face
from deduce.rules.loop.single import Loop

EXAMPLE = Example(
    "slitherlink",
    grid=". . . . . . . . . / . . . . . . . . . / . . . . . . . . . / . . . . . . . . .",
    marks="line: r2c1-r3c1 r2c4-r3c4 r2c7-r3c7; cross: r2c2-r3c2 r2c3-r3c3 r2c5-r3c5 r2c6-r3c6 r2c8-r3c8 r2c10-r3c10",
    finds="line: r2c9-r3c9",
)


@technique(tier=4, needs=Loop, on=each_face, example=EXAMPLE, title="Loop parity: long boundary")
def long_boundary(grid: Grid, face: int) -> Iterator[Deduction]:
    """However far a boundary wanders, the loop crosses it an even number of times.

    Late in a puzzle, the marked segments often form a barrier right across the grid with one gap left. Count the
    lines along it. Shading the inside of the loop as you go does the counting for you.
    """
    for boundary in boundaries(grid, face):
        yield Deduction(boundary.marks(), boundary.by_crossings)
