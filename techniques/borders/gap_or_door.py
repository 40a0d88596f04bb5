from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.paths import CROSS
from deduce.rules.loop.single import ON
from deduce.rules.regions.borders import BordersVisited
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import visited
from deduce.rules.regions.routes import Route, listing
from deduce.rules.regions.visit_count import VisitCount
from deduce.rules.regions.visits import VisitedOnce

EXAMPLE = Example(
    "country",
    grid=". . . . . / . 2 . . . / . . . . . / . . . . . / . . . . .",
    regions="b b b b b / b a a c c / b a c c c / b d d c c / d d d d d",
    finds="on: r3c3",
)


def each_region_with_its_number(board: Board) -> list[Site]:
    numbers = {rule.cell: rule for rule in board.rules if isinstance(rule, VisitCount)}
    regions = board.rule(BordersVisited).regions
    return [
        regions.site(
            part, (part, next((numbers[cell] for cell in part.cells if cell in numbers), None)), regions.loop_at
        )
        for part in regions.parts
    ]


@technique(tier=3, needs=(BordersVisited, VisitedOnce), on=each_region_with_its_number, example=EXAMPLE)
def gap_or_door(grid: Grid, subject: tuple[Part, VisitCount | None]) -> Iterator[Deduction]:
    """A cell is on the loop if every route through the region next door either leaves a gap facing it or leads to it.

    List the few routes through a region. Each one puts some cells outside on the loop: those that face the cells
    it misses, and those behind the doors that it has to use. Look for a cell that all the routes have in common.
    """
    part, number = subject
    cells = [cell for cell in part.faced if grid.masks[part.loop.visits[cell]] != ON]
    if cells and (found := listing(grid, part, number)):
        for cell in cells:
            if found.routes and all(calls_on(grid, part, route, cell) for route in found.routes):
                name = grid.lattice.names[cell]
                more = f". Each [leaves|would leave] a gap facing {name}, or [leads|would lead] to it"
                yield Deduction(visited(part, [cell]), partial(found.reason, grid, more))


def calls_on(grid: Grid, part: Part, route: Route, cell: int) -> bool:
    for facing in part.faced[cell]:
        if facing not in route.cells:
            return True
        doors = [door for door in part.loop.around[facing] if door in part.doors and grid.masks[door] != CROSS]
        ends_here = (route.cells[0], route.cells[-1]).count(facing)
        if len(doors) == ends_here and any(cell in part.loop.ends[door] for door in doors):
            return True
    return False
