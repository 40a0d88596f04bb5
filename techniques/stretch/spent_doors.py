from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.grown import GrownVisitedOnce, loop_of, used_doors
from deduce.rules.patches import Patch, each_patch_with_loop, linking, meetings, showing
from deduce.rules.shading import open_in, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". . . . . / . s . . . / . . . o . / . . . . . / . . . . .",
    marks="shaded: r1c2 r3c2 r3c5; open: r2c4; line: r1c2-r2c2-r3c2 r3c4-r3c5",
    finds="shaded: r2c3",
)


@technique(tier=2, needs=GrownVisitedOnce, on=each_patch_with_loop, example=EXAMPLE)
def spent_doors(grid: Grid, head: int) -> Iterator[Deduction]:
    """A cell is shaded if unshading it would give a region more than two doors in use.

    A door is a segment between a region and a shaded cell. Count the lines that lead to shaded cells from the cell
    and from the unshaded groups that it touches. A third would mean a second visit.
    """
    for cell, joined in meetings(grid, head, least=1):
        if len(doors := used_doors(grid, joined)) > 2:
            yield Deduction(shaded([cell]), partial(why, grid, cell, joined, dict(list(doors.items())[:3])))


def why(grid: Grid, cell: int, joined: Patch, doors: dict[int, int]) -> Reason:
    names = [grid.names[door] for door in doors]
    outside = [loop_of(grid).beyond(inside, door) for door, inside in doors.items()]
    return Reason(
        f"with {grid.names[cell]} unshaded the loop would cross one region's border three times, at {listed(names)}",
        premises=[*doors, *shaded(outside), *linking(grid, joined, list(doors.values()))],
        witness={**showing(grid, open_in(grid, joined.cells), [cell]), "path": names},
    )
