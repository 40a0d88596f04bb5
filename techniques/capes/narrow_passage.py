from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY
from deduce.core.lookahead import Stroke
from deduce.core.technique import Example, technique
from deduce.rules.shading.capes import Capes
from deduce.rules.shading.cells import undecided_in
from deduce.rules.shading.colours import coloured
from deduce.rules.shading.supposing import refuted

from .glances import at_cell
from .passages import Passages, has_thin_paths, thin_paths

LONGEST = 2
"""The cells along which a path is followed."""

EXAMPLE = Example("nurimisaki", ". . . ? . / ? . . . . / . . . . . / . . . . 3 / . . . . .", "shaded: r1c5")


def each_rule(board: Board) -> list[Site]:
    return [Site(rule, None, coloured(board.lattice.cells, ANY)) for rule in thin_paths(board)]


@technique(tier=4, needs=has_thin_paths, on=each_rule, example=EXAMPLE, lookahead=True, cost=30)
def narrow_passage(grid: Grid, rule: Capes) -> Iterator[Deduction]:
    """Follow a path where it would have no choice, and see whether it runs into trouble.

    Open a cell that has only one way through it, or shade one of the last exits of an open cell. The path must go
    on, so follow it for a cell or two. It fails if it lets a number see too far, fills a 2x2 block, or ends on a
    circle and leaves some open cells cut off.
    """
    masks, colour = grid.masks, rule.colour
    for cell in grid.lattice.cells:
        if not masks[cell] & colour or cell in rule.cells:
            continue
        through, tries = Passages(grid, rule, cell), []
        if masks[cell] & ~colour:
            tries = [(cell, colour)] if through.needed() else []
        elif len(through.pairs) <= 3:
            tries = coloured(undecided_in(grid, rule.neighbours[cell]), ~colour)
        for mark in tries:
            yield from refuted(grid, mark, partial(strokes, grid, rule, cell), lambda failure: failure.told)


def strokes(grid: Grid, rule: Capes, start: int) -> Iterator[Stroke]:
    path, front = [], [start]
    for _ in range(LONGEST):
        onward = [stroke for cell in front for stroke in at_cell(grid, rule, cell)]
        yield from onward
        path += front
        front = [cell for stroke in onward for cell, colour in stroke.marks if colour == rule.colour]
    for cape in sorted(rule.cells.intersection(other for cell in path + front for other in rule.neighbours[cell])):
        yield from at_cell(grid, rule, cape)
