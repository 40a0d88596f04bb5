"""Grids in which a cell is either shaded or on the loop, and shaded cells stay apart, as in Yajilin."""

from collections.abc import Collection

from deduce.core.board import Board
from deduce.core.grid import Grid, view
from deduce.core.layer import Mark
from deduce.core.rule import any_form
from deduce.rules.loop.avoiding import Avoiding
from deduce.rules.loop.covering import ThroughOpen
from deduce.rules.loop.paths import CROSS
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import SHADED

SHADE_OR_LOOP = (any_form(ThroughOpen), any_form(Avoiding, colour=SHADED), Apart)


class Choices:
    """The cells that must be the one or the other, which are all but the clues."""

    def __init__(self, board: Board) -> None:
        rule = board.forms_of(ThroughOpen)[0]
        self.loop, self.visits = rule.loop, rule.visits

    def ways(self, grid: Grid, cell: int, shaded: Collection[int] = ()) -> list[tuple[int, int]]:
        """The segments that the loop could take from a cell if these were shaded, each with the cell beyond."""
        masks = grid.masks
        return [way for way in self.loop.ways[cell] if masks[way[0]] != CROSS and way[1] not in shaded]

    def squeezed(self, grid: Grid, cell: int) -> dict[int, list[tuple[int, int]]]:
        """The neighbours that shading a cell would leave with two ways or fewer, and those ways."""
        ways = {near: self.ways(grid, near, (cell,)) for _, near in self.ways(grid, cell) if near in self.visits}
        return {near: left for near, left in ways.items() if len(left) <= 2}

    def crosses(self, grid: Grid, *cells: int) -> list[Mark]:
        return self.loop.crosses_at(grid.masks, cells)


@view(lambda _: ())
def choices_on(grid: Grid, _: None) -> Choices:
    return Choices(grid.board)
