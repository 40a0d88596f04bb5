from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import GrownVisitedOnce, Wall, loop_of, shaded_apart_from, walls_beside
from deduce.rules.growth.patches import Patch, each_patch_with_loop, headed_by, linking, meetings, showing, spanning
from deduce.rules.loop.covering import ThroughShaded
from deduce.rules.shading.cells import SHADED, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". s . . . / o . . . . / . . . . . / . . . s . / . . . . .",
    marks="shaded: r1c1 r5c5",
    finds="shaded: r2c2",
)


@technique(tier=3, needs=(GrownVisitedOnce, ThroughShaded), on=each_patch_with_loop, example=EXAMPLE)
def shaded_corner(grid: Grid, head: int) -> Iterator[Deduction]:
    """The loop cannot both come to a shaded cell from a region and go back to that region.

    That would use both of the region's doors and close the loop round one shaded cell. So a shaded cell with only
    one way that does not lead into the region must use it. And if all its ways lead to cells that one more unshaded
    cell would join up, as often happens in a corner, that cell is shaded.
    """
    if not (patch := headed_by(grid, head)):
        return
    for wall in walls_beside(grid, patch):
        if len(wall.doors) > 1 and len(wall.others) == 1:
            yield from trapped(grid, patch, wall, loop_of(grid).lines(wall.others), "the loop [cannot|could not]")
    for cell, joined in meetings(grid, head, least=1):
        for wall in walls_beside(grid, joined):
            if not wall.others:
                start = f"with {grid.names[cell]} unshaded, the loop would have to"
                yield from trapped(grid, joined, wall, shaded([cell]), start)


def trapped(grid: Grid, patch: Patch, wall: Wall, marks: list[Mark], start: str) -> Iterator[Deduction]:
    if (missed := shaded_apart_from(grid, [wall.cell])) is not None:
        yield Deduction(marks, partial(why, grid, patch, wall, missed, start))


def why(grid: Grid, patch: Patch, wall: Wall, missed: int, start: str) -> Reason:
    inside = [loop_of(grid).beyond(wall.cell, door) for door in wall.doors]
    return Reason(
        f"{start} pass through the shaded {grid.names[wall.cell]} from one region back into it, "
        f"which would close it without reaching {grid.names[missed]}",
        premises=[*wall.shut(grid), (missed, SHADED), *linking(grid, patch, inside)],
        witness={**showing(grid, spanning(grid, patch, inside)), "nodes": [grid.names[wall.cell]]},
    )
