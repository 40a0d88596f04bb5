from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.cells import SHADED, open_in, opened, undecided_in
from deduce.rules.shading.connected import Connected, open_parts, shut_in, unless_walls

EXAMPLE = Example(
    "diamonds",
    grid=". . . . / . o . . / . . . . / . . . .",
    rules=("open-connected",),
    marks="shaded: r1c3 r2c3 r4c3; open: r4c4",
    finds="open: r3c3",
)


@technique(tier=3, needs=Connected, on=unless_walls, example=EXAMPLE)
def cut_cell(grid: Grid, _: None) -> Iterator[Deduction]:
    """A cell that is the only link between two open cells is open.

    The open cells all join up. Look for a bottleneck: an undecided cell that every route from one open cell to
    another passes through, however much room there is on either side.
    """
    import networkx as nx  # Slow to import, and most boards never need it here.

    free = [cell for cell in grid.lattice.cells if grid[cell] != SHADED]
    graph: nx.Graph[int] = nx.Graph(
        (cell, other) for cell in free for other in grid.lattice.neighbours[cell] if grid[other] != SHADED
    )
    for cell in undecided_in(grid, sorted(nx.articulation_points(graph))):
        parts = open_parts(grid, [*grid.masks[:cell], SHADED, *grid.masks[cell + 1 :]])
        if parts[1:]:
            yield Deduction(opened([cell]), partial(why, grid, cell, parts))


def why(grid: Grid, cell: int, parts: list[list[int]]) -> Reason:
    here, there = (open_in(grid, part)[0] for part in parts[:2])
    because = (
        f"every route from {grid.names[here]} to {grid.names[there]} [passes|would pass] through {grid.names[cell]}"
    )
    return shut_in(grid, because, parts[0], [here, there])
