from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.pearls.clue import Pearl
from deduce.rules.pearls.sketch import each_pearl_and_around, sketches

EXAMPLE = Example(
    "masyu",
    grid=". . . . . . / . . . . . . / . . . B . . / . . . . . . / . . . . . . / . . . . . .",
    marks="line: r1c3-r1c4 r1c5-r1c6; cross: r2c6-r2c5-r3c5",
    finds="cross: r2c4-r3c4",
)


@technique(tier=3, needs=Pearl, on=each_pearl_and_around, example=EXAMPLE)
def crowding(grid: Grid, pearl: Pearl) -> Iterator[Deduction]:
    """A way through a pearl is ruled out if its line leaves a loose end, or another pearl, with nowhere to go.

    A line fills the cells that it passes through, so nothing else can enter them. Picture a leg, or a line through a
    white pearl, and look along both sides of it for a line or a pearl that needed those cells.
    """
    for sketch in sketches(grid, pearl, longest=2):
        if not sketch.trouble:
            for name, ways, grounds in sketch.neighbours():
                if not ways:
                    yield from sketch.ruled_out(f"leave {name} with nowhere to go", grounds)
