from collections.abc import Iterator
from functools import partial
from itertools import chain

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import Mark, bits
from deduce.core.lookahead import Failure, Stroke
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import AreaRule, Areas, each_colour
from deduce.rules.shading.cells import noun
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.supposing import if_short, refuted

from .ripples import pockets, shore, way_on, way_out

EXAMPLE = Example(
    "nurikabe",
    grid=". . . 4 . / 3 . . . . / . . . . . / . . . . . / 1 . . 4 .",
    marks="shaded: r4c1 r5c2",
    finds="shaded: r4c2",
)

LONGEST = 6
"""The most cells that the two may run through."""


@technique(tier=4, needs=(AreaRule, any_form(Connected)), on=each_colour, example=EXAMPLE, lookahead=True, cost=40)
def chase(grid: Grid, colour: int) -> Iterator[Deduction]:
    """An area and a pocket that must both get out of a narrow place drive each other along it.

    Look for an unfinished area beside a pocket of the connected colour, where one mark would leave either a single
    way on. Each cell that one takes leaves the other one cell to take. Follow just these two, like a ladder in Go:
    if the run ends with one shut in or with a full 2x2 block, the mark is wrong.
    """
    areas, lattice = grid.tracker(Areas, colour), grid.lattice
    for area in list(areas.meeting(areas.sure)):
        if (ways := area.border & areas.free).bit_count() == 2:
            for cell in bits(ways):
                yield from started(grid, areas, (cell, ~colour), area.head, cell)
    for pocket in list(pockets(areas, lattice.border(areas.free & ~areas.sure))):
        if (ways := lattice.border(pocket) & ~areas.sure).bit_count() == 2:
            for cell in bits(ways):
                yield from started(grid, areas, (cell, colour), cell, next(bits(pocket)))


def started(grid: Grid, areas: Areas, mark: Mark, inside: int, outside: int) -> Iterator[Deduction]:
    """The chase between the area that holds one cell and the pocket that holds another."""
    moves: list[Mark] = []

    def run() -> Iterator[Stroke]:
        moves.clear()
        while len(moves) < LONGEST:
            area, (pocket,) = areas.joined(inside), pockets(areas, 1 << outside)
            if not (move := next(chain(way_out(grid, areas, pocket), way_on(grid, areas, area)), None)):
                break
            moves.extend(move.marks)
            yield move
        if not (area := areas.joined(inside)).missing:
            yield from shore(grid, areas, area)

    return refuted(grid, mark, run, partial(tell, grid, areas, inside, moves))


def tell(grid: Grid, areas: Areas, inside: int, moves: list[Mark], failure: Failure) -> str:
    """Each runner's cells in one clause, the one that moves first leading."""
    if not moves:
        return ""
    if short := if_short(failure):
        return short
    colour = areas.colour
    runners = {colour: areas.label(areas.joined(inside)), ~colour: f"the {noun(grid.board, ~colour, plural=True)}"}
    runs = {runners[side]: grid.named(cell for cell, its in moves if its == side) for _, side in moves}
    (leader, lead), *driven = runs.items()
    driving = "".join(f", driving {runner} through {cells}" for runner, cells in driven)
    rest = [(marks, reason) for marks, reason in failure.strokes if marks[0] not in moves]
    return f"{leader} would have to run through {lead}{driving}. Then {failure._replace(strokes=rest).told}"
