from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.patches import continued
from deduce.rules.growth.shape_counts import Square, each_square
from deduce.rules.loop.paths import LINE
from deduce.rules.regions.passage import run_at, segments_marked
from deduce.rules.regions.visits import VisitedOnce
from deduce.rules.shading.cells import opened

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . s . . / . . . . / . . o .",
    marks="2 3: r2c2; shaded: r2c1; line: r2c1-r2c2-r2c3",
    finds="open: r2c3",
)


@technique(tier=2, needs=(Square, VisitedOnce), on=each_square, example=EXAMPLE)
def square_unmet(grid: Grid, square: Square) -> Iterator[Deduction]:
    """While a square still lacks visits, the loop cannot leave its region for good.

    Follow the line from the door where it came in. If it has too few cells so far, the next cell on the line is
    unshaded, since a shaded one would end the visit.
    """
    part = square.part(grid)
    for way in segments_marked(grid, part.fringe, LINE):
        run = run_at(grid, part, part.fringe[way])
        if run.doors and len(run.cells) < square.bounds(grid)[0]:
            onward = part.loop.beyond(part.fringe[way], way)
            rest = f", and shading {grid.names[onward]} would end the loop's visit after {len(run.cells)}"
            premises = [(way, LINE), *run.premises(part)]
            witness = part.witness(grid, [*run.doors, *run.lines, way])
            yield Deduction(opened([onward]), partial(continued, square.floor(grid), rest, premises, witness))
