from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from operator import and_

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site, in_turn
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.lookahead import pencilled
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import opened, shaded, shaded_in, whole_grid
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import has_walls

from .choices import Choice, Choices, choices, second
from .patterns import has_open_runs, shared_by, spelled, tagged

NEEDS = (has_open_runs, Apart, Connected)
MOST_LOST = 2

SPOILER = Example(
    "heyawake",
    grid=". . . . . / . . . 1 . / . . . . . / . . . . .",
    regions="a a b b b / a a c d d / e e c f f / e e c f f",
    finds="open: r1c4",
)
PATTERN = Example(
    "heyawake",
    grid=". . . . . / . 2 . . . / . . . . . / . . . . .",
    regions="a a a b b / c d d b b / c d d e e / c f f e e",
    marks="shaded: r1c1; open: r4c1 r4c4",
    finds="shaded: r2c3 r3c2",
)
KNOCK_ON = Example(
    "heyawake",
    grid="1 . 1 . . / . . . . . / . . . . . / . . . . .",
    regions="a a b c c / d d b c c / d d e c c / d d e f f",
    finds="open: r2c2",
)


def walled_grid(board: Board) -> list[Site]:
    return whole_grid(board) if has_walls(board) else []


@technique(tier=3, needs=NEEDS, on=walled_grid, example=SPOILER, lookahead=True, cost=15)
def spoiling_cell(grid: Grid, _: None) -> Iterator[Deduction]:
    """A cell is open if shading it would spoil every way to break a run, or to fill a room.

    Find a run that only two or three cells can break, or a room with as few patterns. A shaded cell spoils a way
    by touching it, by closing a diagonal wall together with it, or by filling its room. Look along the border and
    at the tips of walls.
    """
    known = choices(grid)
    for choice in known.every:
        for cell in bits(reduce(and_, choice.ways.values())):
            yield Deduction(opened([cell]), partial(why_spoilt, known, choice, cell))


def why_spoilt(known: Choices, choice: Choice, cell: int) -> Reason:
    tags = tagged(*choice.ways)
    spoilt = known.why_spoilt(shaded_in(known.grid, [cell]), 1 << cell, [*choice.ways], tags)
    return in_turn(trying(known.grid, 1 << cell), choice.why(tags), spoilt)


def trying(grid: Grid, cells: int) -> Reason:
    """The picture's supposition, unless a later part of the argument draws its own, with a wall."""
    return Reason("", witness=pencilled(grid, shaded(bits(cells))))


@technique(tier=4, needs=NEEDS, on=walled_grid, example=PATTERN, lookahead=True, cost=5)
def spoiling_pattern(grid: Grid, _: None) -> Iterator[Deduction]:
    """A room cannot take a pattern that would spoil every way to break a run, or to fill the next room.

    Picture each of a room's few patterns, and see whether it touches, or closes a wall with, every way that a run
    or room beside it has left. Drop those that do, and mark what the other patterns share.
    """
    known = choices(grid)
    for choice in known.every:
        spoilers: dict[int, Choice] = {}
        for way in choice.ways if choice.room else ():
            if other := next((other for other in known.spoilt_by(way) if other is not choice), None):
                spoilers[way] = other
        for other in spoilers.values():
            lost = [way for way in spoilers if spoilers[way] is other][:MOST_LOST]
            left = [way for way in choice.ways if way not in lost]
            if (marks := shared_by(grid, choice.room, left)) or not left:
                yield Deduction(marks, partial(why_lost, known, choice, other, lost))


def why_lost(known: Choices, choice: Choice, other: Choice, lost: list[int]) -> Reason:
    tags = tagged(*choice.ways, *other.ways)
    spoilt = (
        known.why_spoilt(f"shading {spelled(known.grid, [way], tags=tags)}", way, [*other.ways], tags) for way in lost
    )
    return in_turn(choice.why(tags), second(other.why(tags)), *spoilt)


@technique(tier=4, needs=NEEDS, on=walled_grid, example=KNOCK_ON, lookahead=True, cost=15)
def forced_spoiler(grid: Grid, _: None) -> Iterator[Deduction]:
    """A cell is open if shading it would leave a run or a room one way, and that way spoils another.

    Two runs side by side that have two cells each must be broken on a slant. Picture a shaded cell, see which cell
    a run beside it would then take, and check whether the next run or room has a way left.
    """
    known = choices(grid)
    tried: dict[int, int] = defaultdict(int)
    for choice in known.every:
        for way, spoilers in choice.ways.items():
            forcing = reduce(and_, (cells for other, cells in choice.ways.items() if other != way)) & ~spoilers
            for cell in bits(forcing & ~tried[way]):
                for other in known.spoilt_by(way | 1 << cell):
                    if other is not choice:
                        yield Deduction(opened([cell]), partial(why_forced, known, cell, choice, way, other))
            tried[way] |= forcing


def why_forced(known: Choices, cell: int, choice: Choice, way: int, other: Choice) -> Reason:
    grid, supposed, tags = known.grid, 1 << cell, tagged(*choice.ways, *other.ways)
    first = [theirs for theirs, spoilers in other.ways.items() if spoilers & supposed]
    lost = dict.fromkeys([*(ours for ours in choice.ways if ours != way), *first])
    rest = [theirs for theirs in other.ways if theirs not in first]
    return in_turn(
        trying(grid, supposed | way),
        choice.why(tags),
        second(other.why(tags)),
        known.why_spoilt(shaded_in(grid, [cell]), supposed, [*lost], tags),
        known.why_spoilt(f"that would leave {spelled(grid, [way], tags=tags)}, which", way, rest, tags, also=supposed),
    )
