from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import spelled
from deduce.rules.growth.loop_visits import TREES, allows_ring, used_doors
from deduce.rules.growth.patches import patch_at, route
from deduce.rules.growth.shape_counts import Square, each_square
from deduce.rules.growth.shapes import Shape
from deduce.rules.loop.paths import CROSS, UNKNOWN
from deduce.rules.loop.single import crosses
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import segments_marked

EXAMPLE = Example(
    "diamonds",
    grid=". . . . . / . s . . . / . . . . . / . . . . . / . . . o .",
    marks="1 3: r2c2; open: r2c3; shaded: r2c1 r1c3; line: r2c1-r2c2",
    finds="cross: r1c3-r2c3",
)


def each_square_in_a_tree(board: Board) -> list[Site]:
    return [] if allows_ring(board) else each_square(board)


@technique(tier=3, needs=(Square, *TREES), on=each_square_in_a_tree, example=EXAMPLE)
def door_to_door(grid: Grid, square: Square) -> Iterator[Deduction]:
    """Once the loop's way into a square's region is known, each way out gives the square one value.

    A region has only one way between two of its cells, so count the cells from the door in use to each other door.
    Cross out the doors whose count the square cannot hold. If the region is walled in, the square is one of the
    counts that are left.
    """
    patch = patch_at(grid, square.cell)
    if len(used := used_doors(grid, patch)) != 1:
        return
    [(entry, start)] = used.items()
    part = square.part(grid)
    counts: dict[int, list[int]] = {}
    for door in segments_marked(grid, part.doors, UNKNOWN):
        counts.setdefault(len(route(grid, patch, start, part.doors[door])), []).append(door)
    for count, doors in counts.items():
        if not grid[square.cell] >> count & 1:
            yield Deduction(crosses(doors), partial(why_shut, grid, square, part, entry, doors, count))
    if part.closed:
        digits = sum(1 << count for count in counts)
        yield Deduction([(square.cell, digits)], partial(why_counted, grid, square, part, entry, digits))


def why_shut(grid: Grid, square: Shape, part: Part, entry: int, doors: list[int], count: int) -> Reason:
    return Reason(
        f"{square.label(grid)} [cannot|could not] be {count}, which is how many cells the loop would visit between "
        f"{grid.names[entry]} and {grid.named(doors, 'or')}",
        square.clues,
        [entry, (square.cell, ~(1 << count)), *part.premises([entry, *doors])],
        part.witness(grid, [entry]),
    )


def why_counted(grid: Grid, square: Shape, part: Part, entry: int, digits: int) -> Reason:
    return Reason(
        f"from {grid.names[entry]} to another door, the loop [visits|would visit] {spelled(digits, 'or') or 'none'} "
        f"of the cells in the region of {square.label(grid)}",
        square.clues,
        [entry, *segments_marked(grid, part.doors, CROSS), *part.whole()],
        part.witness(grid, [entry]),
    )
