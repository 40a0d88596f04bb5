from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import TREES, each_tree, visits_of, with_visit
from deduce.rules.growth.patches import Patch, continued, linking, meetings, showing, spanning
from deduce.rules.growth.shape_counts import Square
from deduce.rules.loop.single import ON
from deduce.rules.shading.cells import named, shaded

EXAMPLE = Example(
    "diamonds", grid=". . . . / . s . . / . . . . / . . o .", marks="1: r2c2; on: r2c2 r2c3", finds="shaded: r2c3"
)


@technique(tier=2, needs=(Square, *TREES), on=each_tree, example=EXAMPLE)
def square_met(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell is shaded if unshading it would give a square's region too many cells on the loop.

    Once a square has all its visits, any neighbour of its region that is on the loop must be outside the region.
    Count also the cells that lie between two visited ones, since the loop takes them all in one stretch.
    """
    for cell, joined in meetings(grid, head, least=1):
        for square in joined.squares[:1]:
            most = square.bounds(grid)[1]
            on = with_visit(grid, joined.cells, ON)
            if len(joined.cells) > most and len(stretch := spanning(grid, joined, on)) > most:
                yield Deduction(shaded([cell]), partial(why, grid, cell, joined, on, stretch))


def why(grid: Grid, cell: int, joined: Patch, on: list[int], stretch: list[int]) -> Reason:
    square = joined.squares[0]
    rest = f", and with {grid.names[cell]} unshaded the loop would visit {named(grid, stretch)} in its region"
    premises = [*visits_of(grid, on, ON), *linking(grid, joined, [square.cell, *on])]
    return continued(square.ceiling(grid), rest, premises, showing(grid, stretch))
