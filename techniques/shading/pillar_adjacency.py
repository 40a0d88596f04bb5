from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import noun, undecided_in
from deduce.rules.shading.colours import coloured

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . / . . . . / . . . . / . . . .",
    marks="shaded: r2c2",
    finds="open: r1c2 r2c1 r2c3 r3c2",
)


def each_cell(board: Board) -> list[Site]:
    return [Site((rule, cell), place, watch) for rule in board.forms_of(Apart) for cell, place, watch in rule.checks()]


@technique(tier=1, needs=any_form(Apart), on=each_cell, example=EXAMPLE, bookkeeping=True, title="Adjacency")
def pillar_adjacency(grid: Grid, site: tuple[Apart, int]) -> Iterator[Deduction]:
    """The neighbours of a shaded cell are open.

    Shaded cells never share a side, so mark the neighbours as soon as you shade a cell. These marks are what
    the other techniques feed on. Where the rules forbid touching at a corner too, mark all eight, and where they
    keep the other colour apart, swap the two.
    """
    rule, cell = site
    if not grid.masks[cell] & ~rule.colour and (around := undecided_in(grid, rule.around[cell])):
        yield Deduction(coloured(around, ~rule.colour), partial(why, grid, rule, cell))


def why(grid: Grid, rule: Apart, cell: int) -> Reason:
    one = noun(grid.board, rule.colour)
    touch, touches = ("touch", "touches") if rule.corners else ("share a side with", "shares a side with")
    whole = f"the {one} in {grid.names[cell]} [cannot|could not] {touch} another"
    return Reason(Argument(whole, gist=f"no {one} {touches} another"), premises=[(cell, rule.colour)])
