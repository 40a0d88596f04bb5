from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.loop.paths import LINE
from deduce.rules.loop.single import UNKNOWN, crosses
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import segments_marked
from deduce.rules.regions.visits import PartAt, VisitedOnce, each_region

EXAMPLE = Example(
    "country",
    grid=". . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    marks="line: r1c2-r1c3 r2c1-r3c1",
    finds="cross: r2c2-r2c3 r2c2-r3c2",
)


@technique(tier=1, needs=VisitedOnce, on=each_region, example=EXAMPLE)
def two_doors(grid: Grid, part_at: PartAt) -> Iterator[Deduction]:
    """Once the loop has crossed a region's border twice, the rest of that border is closed.

    A door is a segment across a region's border. The loop goes in by one and out by another, and never comes back.
    So when two doors are lines, cross out all the others.
    """
    if (part := part_at(grid)) and len(used := segments_marked(grid, part.doors, LINE)) == 2:
        others = segments_marked(grid, part.doors, UNKNOWN)
        if others:
            yield Deduction(crosses(others), partial(why, grid, part, used, others))


def why(grid: Grid, part: Part, used: list[int], others: list[int]) -> Reason:
    because = f"the loop [goes|would go] in and out of {part.label} by {grid.named(used)}"
    return Reason(
        Argument(because, gist=f"{part.label} [has|would have] both its doors"),
        (),
        [*used, *part.premises(used + others)],
        part.witness(grid, used),
    )
