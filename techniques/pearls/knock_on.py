from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.pearls.clue import Pearl
from deduce.rules.pearls.sketch import each_pearl_and_around, sketches

EXAMPLE = Example(
    "masyu",
    grid=". . . . . . / . . . . . . / . . . . . . / . . . . W . / . . W W . . / . . . . . .",
    marks="line: r4c3-r4c4; cross: r5c5-r6c5",
    finds="cross: r4c4-r4c5",
)


@technique(tier=4, needs=Pearl, on=each_pearl_and_around, example=EXAMPLE, title="Knock-on")
def knock_on(grid: Grid, pearl: Pearl) -> Iterator[Deduction]:
    """A way through a pearl is ruled out if it pushes a neighbouring line into closing early or getting stuck.

    Trace one way through a pearl. If that leaves a loose end or another pearl beside it with a single way to go,
    trace that line too. The two lines are all that you need to hold in mind.
    """
    for sketch in sketches(grid, pearl):
        if sketch.trouble:
            continue
        for name, ways, grounds in sketch.neighbours():
            if not ways:
                yield from sketch.ruled_out(f"run {sketch.spelled()} and leave {name} with nowhere to go", grounds)
            elif len(ways) == 1 and (trouble := (pushed := sketch.fork()).follow(ways)):
                rest = (
                    f"run {sketch.spelled()} and leave {name} only one way to go. "
                    f"That line would run {pushed.spelled(len(sketch.drawn))} and {trouble}"
                )
                yield from pushed.ruled_out(rest, grounds)
