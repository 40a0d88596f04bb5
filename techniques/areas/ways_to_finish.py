from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import Mark, bits
from deduce.core.lookahead import Stroke, whichever
from deduce.core.technique import Example, technique
from deduce.core.wording import counted, listed
from deduce.rules.areas.area import Areas, Sized, each_colour
from deduce.rules.areas.reach import Reach, reaches
from deduce.rules.shading.cells import forms
from deduce.rules.shading.colours import painted

from .islands import ISLANDS

EXAMPLE = Example(
    "",
    declaration=ISLANDS,
    grid=". 6 . . . / . . . . . / 2 . . . . / . . 6 . . / . . . . .",
    finds="shaded: r2c1 r4c2",
)

MOST_MISSING = 3
MOST_WAYS = 4


@technique(tier=4, needs=Sized, on=each_colour, example=EXAMPLE, title="Ways to finish an area")
def ways_to_finish(grid: Grid, colour: int) -> Iterator[Deduction]:
    """Try the few ways to finish a small area, and mark what those that work have in common.

    Pencil in each way with the wall round it. Drop it if that breaks a rule: the wall may fill a 2x2 block, or
    shut in a neighbour, and the area itself may cut the wall off.
    """
    for reach in reaches(grid, grid.tracker(Areas, colour)):
        if 0 < reach.area.missing <= MOST_MISSING:
            shapes, met = completions(reach)
            if len(shapes) <= MOST_WAYS:
                ways = {name(grid, shape & ~reach.areas.sure): partial(drawn, grid, reach, shape) for shape in shapes}
                yield from whichever(grid, partial(why, grid, reach, met), "it took", ways)


def completions(reach: Reach) -> tuple[list[int], int]:
    """The finished shapes, and every cell that was looked at. A shape takes in whatever areas it touches."""
    areas, lattice = reach.areas, reach.areas.lattice
    size, shapes, met = reach.area.cells.bit_count() + reach.area.missing, {reach.area.cells}, 0
    while growing := {shape for shape in shapes if shape.bit_count() < size}:
        shapes -= growing
        for shape in growing:
            for cell in bits(lattice.border(shape) & reach.allowed):
                met |= (grown := lattice.spread(shape | 1 << cell, areas.sure))
                if grown.bit_count() <= size:
                    shapes.add(grown)
    return sorted(shapes), met


def name(grid: Grid, cells: int) -> str:
    first, *rest = (grid.names[cell] for cell in bits(cells))
    return f"{first} with {listed(rest)}" if rest else first


def drawn(grid: Grid, reach: Reach, shape: int) -> Iterator[Stroke]:
    colour = reach.areas.colour

    def walled_in(marks: list[Mark]) -> Reason:
        wall = f"{grid.named(cell for cell, _ in marks)} would be {forms(grid.board, ~colour)[len(marks) > 1]}"
        return Reason(wall, reach.area.clues, painted(shape, colour))

    yield Stroke(painted(shape, colour))
    if wall := painted(grid.lattice.border(shape), ~colour):
        yield Stroke(wall, walled_in)


def why(grid: Grid, reach: Reach, met: int) -> Reason:
    areas, area = reach.areas, reach.area
    because = f"{areas.label(area)} [needs|would need] {counted(area.missing, 'more cell')}"
    return areas.reason(grid, because, area, reach.hemmed_in(reach.spread(1)) + painted(met & areas.sure, areas.colour))
