from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.apart import Apart
from deduce.rules.connected import Connected
from deduce.rules.shading import is_undecided, opened, shaded, shaded_noun
from deduce.rules.walls import Walls, each_wall_contact

EXAMPLE = Example("kurodoko", grid=". . . . / . . . . / . . . . / . . . .", marks="shaded: r1c2", finds="open: r2c1")


@technique(tier=2, needs=(Apart, Connected), on=each_wall_contact, example=EXAMPLE)
def cut_point(grid: Grid, cell: int) -> Iterator[Deduction]:
    """A cell that would close a diagonal wall is open.

    Shaded cells that touch at their corners form a wall that open cells cannot cross.
    """
    if is_undecided(grid[cell]):
        contacts = grid.tracker(Walls).contacts(cell)
        if len(set(contacts)) < len(contacts):
            yield Deduction(opened([cell]), partial(why, grid, cell))


def why(grid: Grid, cell: int) -> Reason:
    wall = grid.tracker(Walls).closed_by(cell)
    return Reason(
        f"a {shaded_noun(grid.board)} in {grid.names[cell]} would close a diagonal wall",
        premises=shaded(other for other in wall if other != cell),
        witness={"wall": [grid.names[other] for other in wall]},
    )
