from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.technique import Example, technique
from deduce.rules.covering import ThroughShaded
from deduce.rules.grown import GrownVisitedOnce, loop_of, shaded_apart_from
from deduce.rules.patches import Patch, each_patch_with_loop, headed_by, linking, meetings, showing, spanning
from deduce.rules.paths import CROSS
from deduce.rules.shading import SHADED, shaded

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
    for wall, ways in walls_beside(grid, patch):
        if len(ways) == 1:
            yield from trapped(grid, patch, wall, loop_of(grid).lines(ways), "")
    for cell, joined in meetings(grid, head, least=1):
        for wall, ways in walls_beside(grid, joined):
            if not ways:
                yield from trapped(grid, joined, wall, shaded([cell]), f"with {grid.names[cell]} unshaded, ")


def walls_beside(grid: Grid, patch: Patch) -> Iterator[tuple[int, list[int]]]:
    """Each shaded cell with two live doors to a patch, and its other live segments."""
    masks, loop = grid.masks, loop_of(grid)
    for wall in patch.rim:
        if masks[wall] == SHADED:
            live = [way for way in loop.around[wall] if masks[way] != CROSS]
            others = [way for way in live if loop.beyond(wall, way) not in patch.cells]
            if len(live) - len(others) > 1:
                yield wall, others


def trapped(grid: Grid, patch: Patch, wall: int, marks: list[Mark], start: str) -> Iterator[Deduction]:
    if (missed := shaded_apart_from(grid, [wall])) is not None:
        yield Deduction(marks, partial(why, grid, patch, wall, missed, start))


def why(grid: Grid, patch: Patch, wall: int, missed: int, start: str) -> Reason:
    loop = loop_of(grid)
    inside = [cell for cell in grid.lattice.neighbours[wall] if cell in patch.cells]
    shut = [(way, CROSS) for way in loop.around[wall] if grid[way] == CROSS and loop.beyond(wall, way) not in inside]
    taking = "would have to" if start else "cannot"
    return Reason(
        f"{start}the loop {taking} take the shaded {grid.names[wall]} between two cells of one region"
        f"{', and' if start else ', as it'} would close without reaching {grid.names[missed]}",
        premises=[*shaded([wall, missed]), *shut, *linking(grid, patch, inside)],
        witness={**showing(grid, spanning(grid, patch, inside)), "nodes": [grid.names[wall]]},
    )
