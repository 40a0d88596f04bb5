from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Premise, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import capitalised
from deduce.rules.digits.houses import DIGITS, spelled
from deduce.rules.growth.loop_visits import (
    TREES,
    GrownVisitedOnce,
    Wall,
    each_tree,
    loop_of,
    obstacle,
    segments_along,
    shaded_apart_from,
    used_doors,
    walls_beside,
    with_visit,
)
from deduce.rules.growth.patches import Patch, headed_by, route
from deduce.rules.loop.paths import CROSS
from deduce.rules.loop.single import ON
from deduce.rules.regions.passage import segments_marked
from deduce.rules.regions.routes import MOST_ROUTES, Listing, Route, agreed
from deduce.rules.shading.cells import SHADED, named

EXAMPLE = Example(
    "diamonds",
    grid=". s . . . . / . . . . . . / o . . . . o / . . . . . .",
    marks="2: r1c2; open: r1c3 r1c4; shaded: r1c1 r2c2 r2c3 r2c4 r1c5",
    finds="line: r1c2-r1c3; off: r1c4",
)


@technique(tier=3, needs=TREES, on=each_tree, example=EXAMPLE)
def claimed_door(grid: Grid, head: int) -> Iterator[Deduction]:
    """A shaded cell that needs one of a region's doors fixes where the visit to that region ends.

    A shaded cell with fewer than two other ways in or out must use a door of the region beside it. List the few
    routes through the region that end there, lead on to another shaded cell, and suit its square if it has one.
    Mark what they all share.
    """
    patch = headed_by(grid, head)
    if not patch or patch.liberties(grid):
        return
    walls = walls_beside(grid, patch)
    claims = [wall for wall in walls if wall.claim(grid)]
    if not claims or len(used_doors(grid, patch)) == len(claims) == 2:
        return
    if (missed := shaded_apart_from(grid, [claims[0].cell])) is None:
        return
    ways = list(dict.fromkeys(ways_through(grid, patch, walls, claims)))
    if len(ways) <= MOST_ROUTES and (part := grid.board.rule(GrownVisitedOnce).regions.part(grid, head)):
        found = Listing(part, [Route(list(way), segments_along(grid, way)) for way in ways])
        yield from agreed(found, partial(why, grid, patch, claims, found, missed))


def ways_through(grid: Grid, patch: Patch, walls: list[Wall], claims: list[Wall]) -> Iterator[tuple[int, ...]]:
    """From the first claim to the second, or to any other shaded cell."""
    loop, on = loop_of(grid), set(with_visit(grid, patch.cells, ON))
    counts = grid[patch.squares[0].cell] if patch.squares else DIGITS
    first, *ends = claims if claims[1:] else [*claims, *(wall for wall in walls if wall not in claims)]
    for entry in first.doors:
        for wall in ends:
            for door in wall.doors:
                way = route(grid, patch, loop.beyond(first.cell, entry), loop.beyond(wall.cell, door))
                if counts >> len(way) & 1 and on.issubset(way) and not obstacle(grid, way):
                    yield tuple(way)


def why(grid: Grid, patch: Patch, claims: list[Wall], found: Listing, missed: int) -> Reason:
    walls = named(grid, [wall.cell for wall in claims])
    square = patch.squares[0] if patch.squares else None
    digits = f"with {square.label(grid)} being {spelled(grid[square.cell] & DIGITS, 'or')}, " if square else ""
    way = f"[can|could] only be {found.spelled(grid)}" if found.routes else "[does|would] not fit"
    premises: list[Premise] = [mark for wall in claims for mark in wall.claim(grid)]
    premises += [
        *segments_marked(grid, [*found.part.inner, *found.part.doors], CROSS),
        *found.part.whole(),
        (missed, SHADED),
    ]
    premises += [found.part.visits[cell] for cell in patch.cells]
    return Reason(
        f"the loop [needs|would need] a door of {patch.label(grid)} for the shaded {walls}. "
        + capitalised(f"{digits}its route through the region {way}"),
        square.clues if square else (),
        [*premises, *([square.cell] if square else [])],
        found.part.witness(grid, nodes=[wall.cell for wall in claims]),
    )
