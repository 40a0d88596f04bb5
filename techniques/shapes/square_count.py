from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL, Mark
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.growth.patches import linking, patch_at
from deduce.rules.growth.shape_counts import Square, each_square
from deduce.rules.loop.single import OFF, ON
from deduce.rules.regions.passage import cells_marked, run_at, unvisited, visited
from deduce.rules.regions.visits import VisitedOnce

EXAMPLE = Example(
    "diamonds", grid=". . . . / . s . . / . . . . / . . o .", marks="open: r2c3; on: r2c2 r2c3", finds="not 1: r2c2"
)


@technique(tier=2, needs=(Square, VisitedOnce), on=each_square, example=EXAMPLE)
def square_count(grid: Grid, square: Square) -> Iterator[Deduction]:
    """A square lies between the cells of its region that the loop does visit and those that it could.

    Count the region's cells that are on the loop: the square is at least that. Once the region is walled in, or the
    loop has gone through it from door to door, there is an upper limit too.
    """
    part, (least, most) = square.part(grid), square.bounds(grid)
    on = cells_marked(grid, part, ON)
    if on and grid[square.cell] >= PENCIL and len((run := run_at(grid, part, on[0])).doors) == 2:
        state = f"[goes|would go] through {{}} from door to door in {counted(len(run.cells), 'cell')}"
        yield Deduction(
            [(square.cell, 1 << len(run.cells))], partial(why, grid, square, state, run.premises(part), run.cells)
        )
    if len(on) > least:
        state = f"[visits|would visit] at least {len(on)} cells of {{}}"
        premises = [*visited(part, on), *linking(grid, patch_at(grid, square.cell), [square.cell, *on])]
        yield Deduction(square.at_least(len(on)), partial(why, grid, square, state, premises, on))
    if part.closed and len(left := [cell for cell in part.cells if grid[part.visits[cell]] != OFF]) < most:
        state = f"[can|could] visit only {counted(len(left), 'cell')} of {{}}"
        premises = [*unvisited(part, cells_marked(grid, part, OFF)), *part.whole()]
        yield Deduction(square.at_most(len(left)), partial(why, grid, square, state, premises, left))


def why(grid: Grid, square: Square, state: str, premises: list[Mark], cells: list[int]) -> Reason:
    because = "the loop " + state.format(f"the region of {square.label(grid)}")
    return Reason(because, square.clues, premises, square.part(grid).witness(grid, nodes=cells))
