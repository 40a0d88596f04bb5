from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.shading.capes import Capes
from deduce.rules.shading.colours import coloured

from .passages import Passages, has_thin_paths, thin_paths

EXAMPLE = Example(
    "nurimisaki", ". . . . . / . . . . . / . . . . . / . . . . .", marks="open: r1c3 r2c2", finds="open: r1c4"
)


def each_plain_cell(board: Board) -> list[Site]:
    corners = board.lattice.diagonals
    return [
        Site((rule, cell), place, [*watch, *coloured(corners[cell], ~rule.colour)])
        for rule in thin_paths(board)
        for cell, place, watch in rule.checks()
        if cell not in rule.cells
    ]


@technique(tier=2, needs=has_thin_paths, on=each_plain_cell, example=EXAMPLE)
def no_tight_turn(grid: Grid, site: tuple[Capes, int]) -> Iterator[Deduction]:
    """A path cannot turn round an open cell at its corner, so it takes another way on.

    A cell with no circle needs two open neighbours, and two at right angles would fill a 2x2 block with the open
    cell between them. If every other pair has one neighbour in common, open it. If there is no other pair, the
    cell is shaded: a corner of the grid is shaded when the cell diagonal to it is open.
    """
    rule, cell = site
    if grid.masks[cell] & rule.colour and (through := Passages(grid, rule, cell)).crooks:
        if not through.pairs:
            yield Deduction([(cell, ~rule.colour)], partial(why, through))
        elif not grid.masks[cell] & ~rule.colour and (needed := through.needed()):
            yield Deduction(coloured(needed, rule.colour), partial(why, through))


def why(through: Passages) -> Reason:
    grid, rule, cell = through.grid, through.rule, through.cell
    name, crooks = grid.names[cell], grid.named(through.crooks, "or")
    block = f"would fill a 2x2 block with {crooks}"
    if through.pairs:
        whole = f"{name} [needs|would need] two {rule.neighbour}s, and a turn there {block}"
        gist = f"{name} [cannot|could not] be a cape, nor turn round {crooks}"
    else:
        whole = f"a path through {name}, which has no {rule.marker}, could only turn there, and that {block}"
        gist = f"a path through {name} {block}"
    premises = [*through.premises(), *[(cell, rule.colour)] * bool(through.pairs)]
    witness = rule.witness(cell) | {"other": [grid.names[crook] for crook in through.crooks]}
    return Reason(Argument(whole, gist=gist), (), premises, witness)
