from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.lookahead import pencilled
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.loop.areas import floods, whole_loop
from deduce.rules.loop.paths import LINE, NONE, Paths
from deduce.rules.loop.single import Loop, crosses, marked, undecided

EXAMPLE = Example(
    "slitherlink",
    grid=". . . . / . . . . / . . . . / . . . .",
    marks="line: r2c1-r3c1-r3c2-r2c2 r1c3-r1c4 r2c3-r3c3; cross: r2c3-r2c4 r3c2-r3c3",
    finds="cross: r1c3-r2c3",
)


@technique(tier=4, needs=Loop, on=whole_loop, example=EXAMPLE, lookahead=True)
def wrong_pairing(grid: Grid, loop: Loop) -> Iterator[Deduction]:
    """When four loose ends share a closed area, joining two of them also joins the other two.

    No more lines can enter the area, so its ends must pair off among themselves. Before you join two, follow the
    other two: if that pairing would close a small loop, the first two must stay apart.
    """
    masks, paths = grid.masks, grid.tracker(Paths)
    loose = {node: far for node, far in enumerate(paths.far_end) if far not in (NONE, node)}
    for area in floods(loop, loose, {*undecided(masks, loop.ends)}):
        ends = [node for node in area if node in loose]
        for end in ends if len(ends) == 4 else ():
            for segment in undecided(masks, loop.around[end]):
                gap, nodes = loop.corridor(masks, end, segment)
                if (met := nodes[-1]) in ends and end < met != loose[end]:
                    yield from pairing(grid, loop, area, [end, *nodes], gap, [n for n in ends if n not in (end, met)])


def pairing(
    grid: Grid, loop: Loop, area: list[int], route: list[int], gap: list[int], others: list[int]
) -> Iterator[Deduction]:
    far_end = grid.tracker(Paths).far_end
    beyond = {far_end[end] for end in others}
    if beyond not in ({*others}, {route[0], route[-1]}):
        return
    starts = [line for end in others for line, _ in marked(grid.masks, loop.around[end], LINE)]
    ring = sorted({line for start in starts for line in loop.stretch(grid.masks, start)})
    left_out = next((line for line in loop.ends if grid[line] == LINE and line not in ring), None)
    if left_out is not None:
        yield Deduction(crosses(gap), partial(why, grid, loop, area, route, gap, others, ring, left_out))


def why(
    grid: Grid,
    loop: Loop,
    area: list[int],
    route: list[int],
    gap: list[int],
    others: list[int],
    ring: list[int],
    left_out: int,
) -> Reason:
    names = loop.nodes.names
    because = (
        f"four ends [share|would share] a closed area. If those at {names[route[0]]} and {names[route[-1]]} met, "
        f"so would those at {listed(names[end] for end in others)}, closing a loop without {grid.names[left_out]}"
    )
    return Reason(
        because,
        premises=[*(mark for node in area for mark in marked(grid.masks, loop.around[node])), *ring, left_out],
        witness={**loop.ringed(route[0], route[-1], *others), "path": [grid.names[line] for line in ring]}
        | pencilled(grid, ((segment, LINE) for segment in gap)),
    )
