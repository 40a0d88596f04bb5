from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Premise, Reason
from deduce.core.grid import Grid
from deduce.core.lookahead import pencilled
from deduce.core.phrase import Argument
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
from deduce.rules.growth.patches import Patch, headed_by, patch_at, route
from deduce.rules.growth.shape_counts import Square
from deduce.rules.growth.shapes import Shape
from deduce.rules.loop.paths import CROSS, LINE, UNKNOWN
from deduce.rules.loop.single import ON, crosses, undecided
from deduce.rules.regions.parts import Part
from deduce.rules.regions.passage import segments_marked
from deduce.rules.regions.routes import MOST_ROUTES, Listing, Route, agreed
from deduce.rules.shading.cells import SHADED, named

EXAMPLE = Example(
    "diamonds",
    grid=". s . . . . / . . . . . . / o . . . . o / . . . . . .",
    marks="2: r1c2; open: r1c3 r1c4; shaded: r1c1 r2c2 r2c3 r2c4 r1c5",
    finds="line: r1c2-r1c3; off: r1c4",
)


@technique(tier=3, needs=TREES, on=each_tree, example=EXAMPLE, formerly=("claimed-door",))
def door_to_door(grid: Grid, head: int) -> Iterator[Deduction]:
    """Once one end of the loop's visit to a region is known, each other door gives just one route.

    The end is a door in use, or a shaded cell with fewer than two other ways in or out, which must take one. A region
    has only one way between two of its cells, so count the cells from there to each other door. Cross out the doors
    whose count a square cannot hold. If the region is walled in, the square is one of the counts, and what the few
    routes share can be marked.
    """
    if not (patch := headed_by(grid, head)):
        return
    for square in patch.squares:
        assert isinstance(square, Square)
        yield from counted_routes(grid, patch, square)
    if not patch.liberties(grid):
        yield from listed_routes(grid, patch)


def counted_routes(grid: Grid, patch: Patch, square: Square) -> Iterator[Deduction]:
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
    patch = patch_at(grid, square.cell)
    ways = [segments_along(grid, route(grid, patch, part.doors[entry], part.doors[door])) for door in doors]
    tried = undecided(grid.masks, [doors[0], *ways[0]])
    return Reason(
        Argument(
            f"{square.label(grid)} [cannot|could not] be {count}, the length of a visit from {grid.names[entry]} "
            f"to {grid.named(doors, 'or')}",
            lookahead=any(grid[segment] != LINE for way in ways for segment in way),
        ),
        square.clues,
        [entry, (square.cell, ~(1 << count)), *part.premises([entry, *doors])],
        part.witness(grid, [entry]) | pencilled(grid, ((segment, LINE) for segment in tried)),
    )


def why_counted(grid: Grid, square: Shape, part: Part, entry: int, digits: int) -> Reason:
    return Reason(
        f"from {grid.names[entry]} to another door, the loop [visits|would visit] {spelled(digits, 'or') or 'none'} "
        f"of the cells in the region of {square.label(grid)}",
        square.clues,
        [entry, *segments_marked(grid, part.doors, CROSS), *part.whole()],
        part.witness(grid, [entry]),
    )


def listed_routes(grid: Grid, patch: Patch) -> Iterator[Deduction]:
    walls = walls_beside(grid, patch)
    claims = [wall for wall in walls if wall.claim(grid)]
    if not claims or len(used_doors(grid, patch)) == len(claims) == 2:
        return
    if (missed := shaded_apart_from(grid, [claims[0].cell])) is None:
        return
    ways = list(dict.fromkeys(ways_through(grid, patch, walls, claims)))
    if len(ways) <= MOST_ROUTES and (part := grid.board.rule(GrownVisitedOnce).regions.part(grid, patch.head)):
        found = Listing(part, [Route(list(way), segments_along(grid, way)) for way in ways])
        yield from agreed(found, partial(why_listed, grid, patch, claims, found, missed))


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


def why_listed(grid: Grid, patch: Patch, claims: list[Wall], found: Listing, missed: int) -> Reason:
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
        f"the shaded {walls} [{'each need' if claims[1:] else 'needs'}|would need] a door of {patch.label(grid)}. "
        + capitalised(f"{digits}the visit {way}"),
        square.clues if square else (),
        [*premises, *([square.cell] if square else [])],
        found.part.witness(grid, nodes=[wall.cell for wall in claims]),
    )
