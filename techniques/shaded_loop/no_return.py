from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.growth.loop_visits import (
    TREES,
    Wall,
    loop_of,
    segments_along,
    shaded_apart_from,
    used_doors,
    walls_beside,
)
from deduce.rules.growth.patches import (
    Patch,
    Patches,
    each_patch_with_loop,
    linking,
    meetings,
    showing,
    spanning,
)
from deduce.rules.loop.paths import LINE, Paths
from deduce.rules.shading.blocks import blocks_at, blocks_of
from deduce.rules.shading.cells import SHADED, named, open_in, opened, shaded

EXAMPLE = Example(
    "diamonds",
    grid=". s . . . / o . . . . / . . . . . / . . . s . / . . . . .",
    marks="shaded: r1c1 r5c5",
    finds="shaded: r2c2",
)


def each_patch_and_its_lines(board: Board) -> list[Site]:
    """Woken too when a line that ends at a cell grows, however far off."""
    return [site._replace(watch=[*site.watch, ((Paths, site.subject), ANY)]) for site in each_patch_with_loop(board)]


@technique(
    tier=3,
    needs=TREES,
    on=each_patch_and_its_lines,
    example=EXAMPLE,
    formerly=("shaded-corner", "corner-block", "linked-outside", "no-ring"),
)
def no_return(grid: Grid, cell: int) -> Iterator[Deduction]:
    """The loop cannot leave a region and come back to it before it has visited every shaded cell.

    That would use both of the region's doors and close the loop. So a shaded cell with only one way that does not
    lead into the region uses it. And a cell is shaded if unshading it would join the two ends of a stretch of loop,
    or all the ways out of a shaded cell. In particular a region never wraps round a cell, not even in a corner.
    """
    if not (patch := grid.tracker(Patches).at[cell]):
        return
    for liberty, joined in meetings(grid, patch.head, least=1):
        for door, inside in used_doors(grid, joined).items():
            way = excursion(grid, joined, inside, door)
            back = way[-1] in joined.cells and grid.masks[way[-2]] == SHADED
            if back and (missed := shaded_apart_from(grid, way)) is not None:
                yield Deduction(shaded([liberty]), partial(why_linked, grid, liberty, joined, way, missed))
        if cell == patch.head:
            for other in wrapped(grid, joined):
                yield Deduction(shaded([liberty]), partial(why_wrapped, grid, liberty, other))
            for wall in walls_beside(grid, joined):
                if not wall.others and (missed := shaded_apart_from(grid, [wall.cell])) is not None:
                    yield Deduction(shaded([liberty]), partial(why_trapped, grid, joined, wall, missed, liberty))
    for wall in walls_beside(grid, patch) if cell == patch.head else ():
        one_way_out = len(wall.doors) > 1 and len(wall.others) == 1
        if one_way_out and (missed := shaded_apart_from(grid, [wall.cell])) is not None:
            yield Deduction(loop_of(grid).lines(wall.others), partial(why_trapped, grid, patch, wall, missed))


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


def ring_round(grid: Grid, cell: int) -> list[int]:
    return [*grid.lattice.neighbours[cell], *grid.lattice.diagonals[cell]]


def wrapped(grid: Grid, patch: Patch) -> Iterator[int]:
    """The cells that a patch surrounds. Any 2x2 block elsewhere has a shaded cell that the loop would then miss."""
    lattice = grid.lattice
    for cell in patch.rim if len(patch.cells) > 2 else ():
        surrounded = all(other in patch.cells for other in ring_round(grid, cell))
        if surrounded and len(blocks_at(lattice)[cell]) < len(blocks_of(lattice)) and lattice.diagonals[cell]:
            yield cell


def why_linked(grid: Grid, cell: int, joined: Patch, way: list[int], missed: int) -> Reason:
    lines, ends = segments_along(grid, way), [way[0], way[-1]]
    return Reason(
        f"unshading {grid.names[cell]} would put {named(grid, ends)} in one region, which the loop would leave "
        f"and re-enter before it has visited {grid.names[missed]}",
        premises=[*lines, *shaded([way[1], way[-2], missed]), *linking(grid, joined, ends)],
        witness={**showing(grid, spanning(grid, joined, ends)), "path": [grid.names[line] for line in lines]},
    )


def why_wrapped(grid: Grid, liberty: int, cell: int) -> Reason:
    ring = ring_round(grid, cell)
    because = (
        f"unshading {grid.names[liberty]} would wrap one region round {grid.names[cell]}, which the 2x2 rule would "
        "shade. It would take both doors and close the loop early"
    )
    return Reason(
        Argument(because, lookahead=True),
        (),
        opened(open_in(grid, ring)),
        showing(grid, ring, [cell]) | {"supposed": []},
    )


def why_trapped(grid: Grid, patch: Patch, wall: Wall, missed: int, liberty: int | None = None) -> Reason:
    inside = [loop_of(grid).beyond(wall.cell, door) for door in wall.doors]
    start, name = "" if liberty is None else f"with {grid.names[liberty]} unshaded, ", grid.names[wall.cell]
    because = (
        f"{start}the shaded {name} {'would' if start else '[cannot|could not]'} take both doors of one region, "
        f"closing the loop without {grid.names[missed]}"
    )
    return Reason(
        Argument(because, lookahead=liberty is not None),
        premises=[*wall.shut(grid), (missed, SHADED), *linking(grid, patch, inside)],
        witness={**showing(grid, spanning(grid, patch, inside)), "nodes": [name], "supposed": []},
    )
