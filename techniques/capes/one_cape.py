from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.core.wording import indefinite
from deduce.rules.shading.capes import Capes
from deduce.rules.shading.colours import coloured

GRID = ". . . . ? / . ? . . . / . . . . . / . . . . . / ? . . . ."
CAPE = Example("nurimisaki", GRID, marks="open: r3c2", finds="shaded: r1c2 r2c1 r2c3")
PASSAGE = Example("nurimisaki", GRID, marks="open: r5c5", finds="open: r4c5 r5c4")
INLET = Example("nurimisaki", GRID, marks="shaded: r5c4", finds="shaded: r5c5")


def each_cape(board: Board) -> list[Site]:
    return _sites(board, marked=True)


def each_plain_cell(board: Board) -> list[Site]:
    return _sites(board, marked=False)


def _sites(board: Board, marked: bool) -> list[Site]:
    return [
        Site((rule, cell), place, watch)
        for rule in board.rules_of(Capes)
        for cell, place, watch in rule.checks()
        if (cell in rule.cells) == marked
    ]


@technique(tier=1, needs=Capes, on=each_cape, example=CAPE)
def cape(grid: Grid, site: tuple[Capes, int]) -> Iterator[Deduction]:
    """A circle has one open neighbour, and the rest are shaded.

    As soon as a cell beside a circle is open, shade the circle's other neighbours. When all but one are shaded, open
    the last.
    """
    rule, cell = site
    exits, taken = rule.exits(grid, cell), rule.taken(grid, cell)
    if taken and (rest := [other for other in exits if other not in taken]):
        yield Deduction(coloured(rest, ~rule.colour), partial(why_closed, grid, rule, cell, taken[0]))
    elif not taken and len(exits) == 1:
        yield Deduction(coloured(exits, rule.colour), partial(why_last, grid, rule, cell))


def why_closed(grid: Grid, rule: Capes, cell: int, way: int) -> Reason:
    has = f"{rule.label(cell)} [has|would have] its one {rule.neighbour}"
    return Reason(Argument(f"{has} in {grid.names[way]}", gist=has), (), [(way, rule.colour)], rule.witness(cell))


def why_last(grid: Grid, rule: Capes, cell: int) -> Reason:
    because = f"{rule.label(cell)} [has|would have] only one side left for its {rule.neighbour}"
    return Reason(because, (), rule.closed(grid, cell), rule.witness(cell))


@technique(tier=1, needs=Capes, on=each_plain_cell, example=PASSAGE)
def way_through(grid: Grid, site: tuple[Capes, int]) -> Iterator[Deduction]:
    """An open cell with no circle, and only two neighbours left, opens both.

    Only circles are capes, so a path that enters any other cell goes on. Look in corners, along the border, and
    between shaded cells.
    """
    rule, cell = site
    if not grid.masks[cell] & ~rule.colour and len(exits := rule.exits(grid, cell)) == 2:
        yield Deduction(coloured(exits, rule.colour), partial(why_through, grid, rule, cell))


def why_through(grid: Grid, rule: Capes, cell: int) -> Reason:
    name = grid.names[cell]
    whole = f"{name} [has|would have] no {rule.marker}, and [needs|would need] both the neighbours that it has left"
    because = Argument(whole, gist=f"{name} [cannot|could not] be a cape")
    return Reason(because, (), [(cell, rule.colour), *rule.closed(grid, cell)], rule.witness(cell))


@technique(tier=1, needs=Capes, on=each_plain_cell, example=INLET)
def false_cape(grid: Grid, site: tuple[Capes, int]) -> Iterator[Deduction]:
    """A cell with no circle, and no more than one neighbour left, is shaded.

    If it were open it would be a cape, and every cape has a circle. Shading it may make a dead end of the next
    cell, so follow an inlet out to its mouth.
    """
    rule, cell = site
    if grid.masks[cell] & rule.colour and len(rule.exits(grid, cell)) < 2:
        yield Deduction([(cell, ~rule.colour)], partial(why_false, grid, rule, cell))


def why_false(grid: Grid, rule: Capes, cell: int) -> Reason:
    left = "only one neighbour" if rule.exits(grid, cell) else "no neighbour"
    whole = f"{grid.names[cell]} [has|would have] no {rule.marker} and {left} left"
    because = Argument(whole, gist=f"a dead end needs {indefinite(rule.marker)}")
    return Reason(because, (), rule.closed(grid, cell), rule.witness(cell))
