from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.lattice import first_of
from deduce.core.phrase import Argument
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.shading.colours import painted
from deduce.rules.shading.connected import Connected, Routes

from .two_colours import TWO_COLOURS

EXAMPLE = Example(
    "",
    declaration=TWO_COLOURS,
    grid=". . . . / . . . . / . . . . / . . . .",
    marks="shaded: r1c2 r2c1; open: r4c4",
    finds="shaded: r1c1",
)


def each_split(board: Board) -> list[Site]:
    return [site for rule in board.forms_of(Connected) if not rule.is_walled for site in rule.checks()]


@technique(tier=2, needs=any_form(Connected, is_walled=False), on=each_split, example=EXAMPLE)
def sealed_off(grid: Grid, rule: Connected) -> Iterator[Deduction]:
    """Cells that a connected colour cannot reach have the other colour.

    Say that the open cells all join up, and that shaded cells have shut in a few undecided ones. Opening any of
    those would make a second open area, so shade them all. It works for either colour, and for one that must reach
    the border.
    """
    routes = grid.tracker(Routes, rule)
    for part in grid.lattice.parts(routes.free & ~routes.reach):
        yield Deduction(painted(part, ~rule.colour), partial(why, grid, routes, part))


def why(grid: Grid, routes: Routes, part: int) -> Reason:
    nouns = routes.rule.nouns
    reason = routes.parted(grid, f"no route of {nouns} [can|could] lead from {{}} to {{}}", first_of(part), routes.free)
    return reason._replace(because=Argument(reason.because, gist=f"the {nouns} [cannot|could not] get there"))
