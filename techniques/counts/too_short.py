from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.loop.single import crosses
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import Run, completions
from deduce.rules.regions.visit_count import VisitCount, each_count
from deduce.rules.regions.visits import VisitedOnce

EXAMPLE = Example(
    "country",
    grid="2 . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    marks="line: r2c2-r2c3",
    finds="cross: r2c2-r3c2",
)


@technique(tier=2, needs=(VisitCount, VisitedOnce), on=each_count, example=EXAMPLE)
def too_short(grid: Grid, count: VisitCount) -> Iterator[Deduction]:
    """The loop cannot finish its visit to a region before it has the cells that the number asks for.

    Follow a line from the door where it came in, counting cells. If leaving now, or joining the line from the
    other door, would give too few, cross that segment out.
    """
    part = count.part(grid)
    for segment, run in completions(grid, part):
        if len(run.cells) < count.bounds(grid)[0]:
            yield Deduction(crosses([segment]), partial(why, grid, count, part, segment, run))


def why(grid: Grid, count: VisitCount, part: Part, segment: int, run: Run) -> Reason:
    rest = f", and {grid.names[segment]} would finish the visit after {len(run.cells)}"
    gist = f"[needs|would need] a visit of more than {counted(len(run.cells), 'cell')}"
    return count.needs(grid, rest, run.premises(part, segment), part.witness(grid, run.lines + run.doors), gist)
