from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import adjective, fence, named
from deduce.rules.shading.colours import coloured
from deduce.rules.shading.connected import Connected

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . . / . . . . . / . . . . . / . . . . ?",
    marks="shaded: r1c2 r1c4; open: r1c1 r1c3 r1c5 r2c2 r2c4",
    finds="open: r2c3",
)

POCKET = 4
"""Among diagonal walls, a larger area is not taken in at a glance: it is seen by its wall."""


def each_cell(board: Board) -> list[Site]:
    places = board.lattice.places
    rules = [(rule, POCKET if rule.is_walled else len(places)) for rule in board.forms_of(Connected)]
    return [
        Site((*rule, cell), place, ((cell, ANY), ((Connected, cell), ANY)))
        for rule in rules
        for cell, place in enumerate(places)
    ]


@technique(tier=1, needs=any_form(Connected), on=each_cell, example=EXAMPLE)
def only_exit(grid: Grid, site: tuple[Connected, int, int]) -> Iterator[Deduction]:
    """A pocket of open cells with one way out must use it.

    The open cells all join up. When shaded cells and the border hem in a few of them, leaving one undecided
    neighbour, that neighbour is open. Look along the border and in the corners after each cell that you shade.
    The same goes for shaded cells where they must join up, or reach the border.
    """
    rule, most, cell = site
    masks, colour = grid.masks, rule.colour
    for start in (cell,) if masks[cell] & colour else grid.lattice.neighbours[cell]:
        if not masks[start] & ~colour and (found := pocket_at(grid, start, colour, most)):
            pocket, way_out = found
            if (facts := must_leave(grid, rule, pocket, way_out)) is not None:
                yield Deduction([(way_out, colour)], partial(why, grid, colour, sorted(pocket), way_out, facts))
            elif not rule.to_border:
                grid.remind((Connected, start))  # A cell of its colour may yet turn up anywhere.


def pocket_at(grid: Grid, start: int, colour: int, most: int) -> tuple[list[int], int] | None:
    """The cells of a colour that are joined to `start` and their way out, if they are few and have just one."""
    masks, neighbours, opposite = grid.masks, grid.lattice.neighbours, ~colour
    pocket, way_out = [start], None
    for cell in pocket:
        for other in neighbours[cell]:
            if not masks[other] & opposite:
                if other not in pocket:
                    pocket.append(other)
            elif masks[other] & colour:
                if way_out not in (None, other):
                    return None
                way_out = other
        if len(pocket) > most:
            return None
    return None if way_out is None else (pocket, way_out)


def must_leave(grid: Grid, rule: Connected, pocket: list[int], way_out: int) -> list[Mark] | None:
    """What shows that a pocket has something to reach beyond its exit, or None if nothing does."""
    lattice, colour = grid.lattice, rule.colour
    if rule.to_border:
        return None if any(lattice.on_rim[cell] for cell in pocket) else coloured(pocket[:1], colour)
    if not rule.is_variant and set(lattice.neighbours[way_out]).difference(pocket) and grid.board.has(Apart):
        return []  # Shading the exit would itself open its neighbours.
    outside = next((cell for cell in lattice.cells if not grid[cell] & ~colour and cell not in pocket), None)
    return None if outside is None else coloured([pocket[0], outside], colour)


def why(grid: Grid, colour: int, pocket: list[int], way_out: int, facts: list[Mark]) -> Reason:
    hemmed_in_by = [cell for cell in fence(grid.lattice, pocket) if cell != way_out]
    if len(pocket) > POCKET:
        subject = f"the {adjective(grid.board, colour)} area at {grid.names[pocket[0]]}"
    else:
        subject = f"{'the pocket of ' if pocket[1:] else ''}{named(grid, pocket)}"
    return Reason(
        f"{subject} [has|would have] only one way out",
        premises=[*coloured(hemmed_in_by, ~colour), *facts],
        witness={"area": [grid.names[cell] for cell in pocket]},
    )
