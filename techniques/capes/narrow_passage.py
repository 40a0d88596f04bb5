from collections.abc import Callable, Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.lookahead import Failure, Stroke, look_ahead
from deduce.core.technique import Example, technique
from deduce.rules.shading.capes import Capes
from deduce.rules.shading.cells import forms, undecided_in
from deduce.rules.shading.colours import coloured

from .glances import at_cell
from .passages import Passages, has_thin_paths, thin_paths

LONGEST = 2
"""The cells along which a path is followed."""

EXAMPLE = Example("nurimisaki", ". . . ? . / ? . . . . / . . . . . / . . . . 3 / . . . . .", "shaded: r1c5")


def each_rule(board: Board) -> list[Site]:
    return [Site(rule, None, coloured(board.lattice.cells, ANY)) for rule in thin_paths(board)]


@technique(tier=4, needs=has_thin_paths, on=each_rule, example=EXAMPLE, lookahead=True)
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
            if failure := look_ahead(grid, partial(strokes, grid, rule, mark, cell)).failure:
                yield Deduction([(mark[0], ~mark[1])], partial(why, grid, mark, failure))


def strokes(grid: Grid, rule: Capes, mark: Mark, start: int) -> Iterator[Stroke]:
    yield Stroke([mark])
    path, front = [], [start]
    for _ in range(LONGEST):
        onward = [stroke for cell in front for stroke in at_cell(grid, rule, cell)]
        yield from onward
        path += front
        front = [cell for stroke in onward for cell, colour in stroke.marks if colour == rule.colour]
    for cape in sorted(rule.cells.intersection(other for cell in path + front for other in rule.neighbours[cell])):
        yield from at_cell(grid, rule, cape)


def why(grid: Grid, mark: Mark, failure: Callable[[], Failure]) -> Reason:
    failed = failure()
    return failed.reason(f"if {grid.names[mark[0]]} were {forms(grid.board, mark[1])[0]}, {failed.told}")
