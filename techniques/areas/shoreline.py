from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.lookahead import Stroke
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import AreaRule, Areas, each_colour
from deduce.rules.shading.supposing import refuted

from .ripples import ripples, shore

EXAMPLE = Example("nurikabe", grid=". . . . . / . . . . 2 / . . 5 . . / . . . . . / 5 . . . .", finds="shaded: r1c4")


@technique(tier=3, needs=AreaRule, on=each_colour, example=EXAMPLE, lookahead=True, cost=40)
def shoreline(grid: Grid, colour: int) -> Iterator[Deduction]:
    """A cell joins no area if the shore that it would bring breaks a rule.

    An area that comes close to another needs a strip of the other colour between them. Picture that shore before
    you let it grow. The shore may be cut off or fill a 2x2 block, or it may leave a neighbour one move that fails.
    """
    areas, lattice = grid.tracker(Areas, colour), grid.lattice
    near = lattice.spread(areas.sure, areas.free, 2)
    for cell in bits(near & ~areas.sure):
        yield from refuted(grid, (cell, colour), partial(landed, grid, areas, cell))


def landed(grid: Grid, areas: Areas, cell: int) -> Iterator[Stroke]:
    free = areas.free
    yield from shore(grid, areas, areas.joined(cell))
    if wall := free ^ areas.free:
        yield from ripples(grid, areas, wall | 1 << cell)
