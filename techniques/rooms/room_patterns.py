from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique

from .patterns import MOST_PATTERNS, WALLED_ROOMS, Room, each_room, listing, shared_by, why_left

FULL, FEW, MANY = range(1, 3), range(3, 9), range(9, MOST_PATTERNS + 1)

CORNER = Example(
    "heyawake",
    grid="2 . . . / . . . . / . . . . / . . . .",
    regions="a a b b / a a b b / c c d d / c c d d",
    finds="shaded: r1c1 r2c2",
)
EDGE = Example(
    "heyawake",
    grid="4 . . . . / . . . . . / . . . . . / . . . . . / . . . . .",
    regions="a a a b b / a a a b b / a a a b b / c c c d d / c c c d d",
    finds="shaded: r1c1 r1c3 r3c1 r3c3",
)


def shared(grid: Grid, room: Room, sizes: range) -> Iterator[Deduction]:
    found = listing(grid, room, sizes)
    if found.size and ((marks := shared_by(grid, found.free, found.left)) or not found.left):
        yield Deduction(marks, partial(why_left, grid, found))


@technique(tier=2, needs=WALLED_ROOMS, on=each_room, example=CORNER)
def full_room(grid: Grid, room: Room) -> Iterator[Deduction]:
    """A room with at most two patterns for its shaded cells takes the one that breaks no rule.

    A 2 in a 2x2 room lies on one diagonal or the other, and a 3 in a 2x3 room makes one of two zigzags. In a corner
    or along the border, one of the two closes a wall. Elsewhere, wait until a wall or an open run decides it.
    """
    return shared(grid, room, FULL)


@technique(tier=3, needs=WALLED_ROOMS, on=each_room, example=EDGE, harder=partial(shared, sizes=MANY))
def room_patterns(grid: Grid, room: Room) -> Iterator[Deduction]:
    """List the few patterns of a crowded room, drop those that break a rule, and mark what the rest share.

    A pattern fails if it closes a diagonal wall, or leaves an open run that is too long. A 4 in a 3x3 room is never
    a diamond, which would shut in the centre, so the middle of each side is open. In a corner of the grid,
    it takes the room's four corners. "r1c1+r2c2" is the pattern that shades those two cells.
    """
    return shared(grid, room, FEW)
