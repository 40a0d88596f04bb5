from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.single import ON, crosses
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import Run, cells_marked, completions, visited
from deduce.rules.regions.visits import PartAt, VisitedOnce, each_region

EXAMPLE = Example(
    "country",
    grid=". . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    marks="line: r2c2-r2c3; on: r1c1",
    finds="cross: r2c2-r3c2",
)


@technique(tier=2, needs=VisitedOnce, on=each_region, example=EXAMPLE)
def leaving_early(grid: Grid, part_at: PartAt) -> Iterator[Deduction]:
    """The loop cannot finish its visit to a region while a cell there still waits for it.

    A region gets one visit. If a segment would complete a line from door to door, and some other cell of the
    region is known to be on the loop, that cell could never be reached. Cross the segment out.
    """
    if not (part := part_at(grid)):
        return
    for segment, run in completions(grid, part):
        for cell in cells_marked(grid, part, ON):
            if cell not in run.cells:
                yield Deduction(crosses([segment]), partial(why, grid, part, segment, run, cell))
                break


def why(grid: Grid, part: Part, segment: int, run: Run, cell: int) -> Reason:
    return Reason(
        f"{grid.names[segment]} would finish the visit to {part.label} without {grid.lattice.names[cell]}",
        premises=[*run.premises(part, segment), *visited(part, [cell])],
        witness=part.witness(grid, run.lines + run.doors, [cell]),
    )
