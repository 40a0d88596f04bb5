from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.lattice import first_of
from deduce.core.layer import bits
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.core.walks import bottlenecks
from deduce.rules.shading.cells import undecided_in
from deduce.rules.shading.connected import Connected, Routes, each_unwalled

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . o . . / . . . . / . . . .",
    rules=("open-connected",),
    marks="shaded: r1c3 r2c3 r4c3; open: r4c4",
    finds="open: r3c3",
)

OUTSIDE = -1


@technique(tier=3, needs=any_form(Connected, is_walled=False), on=each_unwalled, example=EXAMPLE)
def cut_cell(grid: Grid, rule: Connected) -> Iterator[Deduction]:
    """A cell that is the only link between two cells of a connected colour has that colour.

    Look for a bottleneck: an undecided cell that every route from one of them to the other passes through, however
    much room there is on either side. Where a colour must reach the border, the same goes for the routes out to it.
    """
    routes, lattice, masks = grid.tracker(Routes, rule), grid.lattice, grid.masks
    sure, colour = routes.sure, rule.colour

    def onward(cell: int) -> list[int]:
        if cell == OUTSIDE:
            return list(bits(lattice.rim & routes.free))
        beside = [other for other in lattice.neighbours[cell] if masks[other] & colour]
        return [*beside, OUTSIDE] if rule.to_border and lattice.on_rim[cell] else beside

    if sure:
        start = OUTSIDE if rule.to_border else next(bits(sure))
        for cell in undecided_in(grid, sorted(bottlenecks(start, onward, lambda cell: sure >> cell & 1))):
            yield Deduction([(cell, colour)], partial(why, grid, routes, cell))


def why(grid: Grid, routes: Routes, cell: int) -> Reason:
    lattice, free = grid.lattice, routes.free & ~(1 << cell)
    home = lattice.spread(lattice.rim & free if routes.rule.to_border else first_of(routes.sure), free)
    sentence = f"every route from {{}} to {{}} [passes|would pass] through {grid.names[cell]}"
    return routes.parted(grid, sentence, first_of(routes.sure & ~home), free)
