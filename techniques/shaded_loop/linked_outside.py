from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import GrownVisitedOnce, loop_of, segments_along, shaded_apart_from, used_doors
from deduce.rules.growth.patches import Patch, Patches, each_patch_with_loop, linking, meetings, showing, spanning
from deduce.rules.loop.covering import ThroughShaded
from deduce.rules.loop.paths import LINE, Paths
from deduce.rules.shading.cells import SHADED, named, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". . . . . / s . o . . / . . . . . / . . . s . / . . . . .",
    marks="shaded: r1c1 r1c2 r1c3 r5c5; line: r2c1-r1c1-r1c2-r1c3-r2c3",
    finds="shaded: r2c2",
)


def each_patch_and_its_lines(board: Board) -> list[Site]:
    """Woken too when a line that ends at a cell grows, however far off."""
    return [site._replace(watch=[*site.watch, ((Paths, site.subject), ANY)]) for site in each_patch_with_loop(board)]


@technique(tier=3, needs=(GrownVisitedOnce, ThroughShaded), on=each_patch_and_its_lines, example=EXAMPLE)
def linked_outside(grid: Grid, cell: int) -> Iterator[Deduction]:
    """Unshaded cells that a stretch of the loop already links through shaded cells are in different regions.

    In one region, the stretch would leave by one door and come back by the other, and the loop would close without
    its other shaded cells. So shade any cell that would join them.
    """
    if not (patch := grid.tracker(Patches).at[cell]):
        return
    for liberty, joined in meetings(grid, patch.head, least=1):
        for door, inside in used_doors(grid, joined).items():
            way = excursion(grid, joined, inside, door)
            back = way[-1] in joined.cells and grid.masks[way[-2]] == SHADED
            if back and (missed := shaded_apart_from(grid, way)) is not None:
                yield Deduction(shaded([liberty]), partial(why, grid, liberty, joined, way, missed))


def excursion(grid: Grid, patch: Patch, start: int, door: int) -> list[int]:
    """The cells of the line that leaves a patch by a door, until it ends or comes back."""
    loop = loop_of(grid)
    way, last = [start, loop.beyond(start, door)], door
    while way[-1] not in patch.cells:
        onward = [line for line in loop.around[way[-1]] if grid.masks[line] == LINE and line != last]
        if not onward:
            break
        last = onward[0]
        way.append(loop.beyond(way[-1], last))
    return way


def why(grid: Grid, cell: int, joined: Patch, way: list[int], missed: int) -> Reason:
    lines, ends = segments_along(grid, way), [way[0], way[-1]]
    return Reason(
        f"unshading {grid.names[cell]} would put {named(grid, ends)} in one region, which the loop would leave "
        f"and re-enter before it has visited {grid.names[missed]}",
        premises=[*lines, *shaded([way[1], way[-2], missed]), *linking(grid, joined, ends)],
        witness={**showing(grid, spanning(grid, joined, ends)), "path": [grid.names[line] for line in lines]},
    )
