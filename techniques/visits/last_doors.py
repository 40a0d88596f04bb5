from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.loop.paths import CROSS
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import segments_marked
from deduce.rules.regions.visits import PartAt, VisitedOnce, each_region

EXAMPLE = Example(
    "country",
    grid=". . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    marks="cross: r2c2-r2c3 r2c2-r3c2",
    finds="line: r1c2-r1c3 r2c1-r3c1",
)


@technique(tier=1, needs=VisitedOnce, on=each_region, example=EXAMPLE)
def last_doors(grid: Grid, part_at: PartAt) -> Iterator[Deduction]:
    """A region with just two doors left uses both.

    A door is a segment across a region's border. The loop must visit every region, so it needs one door to go in
    and another to come out. Small regions, and those in a corner, run short of doors first.
    """
    if (part := part_at(grid)) and part.closed:
        live = [door for door in part.doors if grid.masks[door] != CROSS]
        if len(live) == 2:
            yield Deduction(part.loop.lines(live), partial(why, grid, part, live))


def why(grid: Grid, part: Part, live: list[int]) -> Reason:
    because = f"the loop must go in and out of {part.label}, which [has|would have] only two doors left"
    return Reason(
        Argument(because, gist=f"{part.label} [has|would have] only two doors left"),
        (),
        [*segments_marked(grid, part.doors, CROSS), *part.whole()],
        part.witness(grid, live),
    )
