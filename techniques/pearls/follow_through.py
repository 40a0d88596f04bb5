from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.pearls.clue import Pearl
from deduce.rules.pearls.sketch import each_pearl_and_around, sketches

EXAMPLE = Example(
    "masyu",
    grid=". . . . . . / . . . . . . / . . . . B . / . . . . W . / . . . . . . / . . . . . .",
    marks="line: r1c5-r1c4-r1c3-r2c3-r3c3-r3c4-r3c5",
    finds="cross: r2c5-r3c5",
)


@technique(tier=3, needs=Pearl, on=each_pearl_and_around, example=EXAMPLE)
def follow_through(grid: Grid, pearl: Pearl) -> Iterator[Deduction]:
    """A way through a pearl is ruled out if its line, followed while it has no choice, closes early or gets stuck.

    A white pearl has two ways through, and a black one two choices for each leg. Trace one with your finger: on
    through any pearl that it meets, and along any corridor. Most often it joins the two ends of a line nearby.
    """
    for sketch in sketches(grid, pearl):
        if sketch.trouble:
            yield from sketch.ruled_out(f"run {sketch.spelled()} and {sketch.trouble}")
