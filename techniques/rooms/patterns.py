"""A numbered room, and the patterns in which its missing shaded cells can lie. A pattern is a cell set."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from operator import and_, attrgetter, or_
from string import ascii_lowercase
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.deduction import Reason, Site
from deduce.core.grid import Grid, view
from deduce.core.lattice import Lattice, cell_set, first_of
from deduce.core.layer import ANY, Mark, bits
from deduce.core.rule import Rule
from deduce.core.wording import counted, listed
from deduce.rules.numbers.count import Count
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import OPEN, SHADED
from deduce.rules.shading.colours import painted
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.runs import ShortRuns, Span, breakers, from_to
from deduce.rules.shading.walls import Walls, has_walls

MOST_PATTERNS = 24
"""Nobody lists more by hand. A 3 in an empty 3x3 room has 22."""
MOST_FREE = 30
MOST_NAMED = 4

Tags = Mapping[int, str]
UNTAGGED: Tags = {}


class Room(NamedTuple):
    clue: Count
    spans: list[Span]
    """The stretches that need a shaded cell, and pass through it."""

    def watch(self) -> list[Mark]:
        beyond = reduce(or_, self.spans, 0) & ~cell_set(self.clue.variables)
        return [*self.clue.watch, *painted(beyond, SHADED)]

    def runs_within(self, grid: Grid, free: int) -> dict[int, Span]:
        """The runs that only these cells can break, by those that can."""
        can = breakers(grid, OPEN) if self.spans else 0
        return {span & can: span for span in self.spans if not span & can & ~free}


def is_room(rule: Rule) -> bool:
    """Whether a rule gives the exact number of shaded cells in a region."""
    if not (isinstance(rule, Count) and rule.mask == SHADED and (regions := rule.board.puzzle.regions)):
        return False
    number, cells = rule.number, rule.variables
    is_plain = number.at_least and number.at_most and not (number.letters or number.when)
    own = {regions[cell] if cell < len(regions) else None for cell in cells}
    return is_plain and len(own) == 1 and None not in own and len(cells) == regions.count(regions[cells[0]])


def has_rooms(rules: Sequence[Rule]) -> bool:
    return any(map(is_room, rules))


def has_open_runs(rules: Sequence[Rule]) -> bool:
    return any(isinstance(rule, ShortRuns) and rule.colour == OPEN for rule in rules)


WALLED_ROOMS = (has_rooms, Apart, Connected)


def open_spans(board: Board) -> list[Span]:
    return [span for rule in board.rules_of(ShortRuns) if rule.colour == OPEN for span in rule.spans]


@view(lambda _: ())
def layout(grid: Grid, _: None) -> tuple[list[Room], list[Span]]:
    return rooms_of(grid.board), open_spans(grid.board)


def rooms_of(board: Board) -> list[Room]:
    """Those that need a shaded cell."""
    spans = open_spans(board)
    rooms = {
        count: cell_set(count.variables) for count in board.rules_of(Count) if count.number.value and is_room(count)
    }
    return [Room(count, [span for span in spans if span & cells]) for count, cells in rooms.items()]


def each_room(board: Board) -> list[Site]:
    """Every room, woken by its own cells, the walls that they meet and the runs through it."""
    return [
        Site(room, room.clue.place, [*room.watch(), *(((Walls, cell), ANY) for cell in room.clue.variables)])
        for room in rooms_of(board)
        if has_walls(board)
    ]


@lru_cache(maxsize=1 << 14)
def apart_in(lattice: Lattice, free: int, need: int) -> tuple[int, ...] | None:
    """Every way to shade so many of these cells with no two side by side, or None if there are too many ways."""
    if not need or free.bit_count() < need:
        return () if need else (0,)
    first = first_of(free)
    if (taking := apart_in(lattice, free & ~first & ~lattice.border(first), need - 1)) is None:
        return None
    if (leaving := apart_in(lattice, free ^ first, need)) is None or len(taking) + len(leaving) > MOST_PATTERNS:
        return None
    return (*(pattern | first for pattern in taking), *leaving)


class Listing(NamedTuple):
    """The patterns that keep a room's shaded cells apart, and what becomes of them."""

    room: Room
    free: int = 0
    left: Sequence[int] = ()
    walled: Sequence[int] = ()
    """Those that would close a wall."""
    unbroken: Sequence[tuple[int, Span]] = ()
    """Those that would leave a run unbroken."""

    @property
    def size(self) -> int:
        """0 if there is nothing to list, or too much."""
        return len(self.left) + len(self.walled) + len(self.unbroken)


@view(attrgetter("watch"))
def state_of(grid: Grid, count: Count) -> tuple[int, int, tuple[int, ...]]:
    """A room's undecided cells, how many of them it needs, and their patterns if they are few."""
    free, need = cell_set(count.free(grid)), count.need(grid)
    return free, need, (0 < need < free.bit_count() <= MOST_FREE and apart_in(grid.lattice, free, need)) or ()


def listing(grid: Grid, room: Room, sizes: range) -> Listing:
    free, _, patterns = state_of(grid, room.clue)
    if len(patterns) not in sizes:
        return Listing(room)
    walls, left, walled, unbroken = grid.tracker(Walls), [], [], []
    own = room.runs_within(grid, free)
    for pattern in patterns:
        if walls.would_close([*bits(pattern)]):
            walled.append(pattern)
        elif span := next((span for gaps, span in own.items() if not gaps & pattern), None):
            unbroken.append((pattern, span))
        else:
            left.append(pattern)
    return Listing(room, free, left, walled, unbroken)


def shared_by(grid: Grid, free: int, patterns: Sequence[int]) -> list[Mark]:
    """What all these patterns of a room agree on. The open cells round a single one are left to bookkeeping."""
    if len(patterns) < 2:
        return painted(sum(patterns), SHADED)
    opens = ((free | grid.lattice.border(pattern)) & ~pattern for pattern in patterns)
    marks = painted(reduce(and_, patterns), SHADED) + painted(reduce(and_, opens), OPEN)
    return [(cell, colour) for cell, colour in marks if grid.masks[cell] & ~colour]


def spelled(grid: Grid, patterns: Sequence[int], joint: str = "or", tags: Tags = UNTAGGED) -> str:
    """ "r1c1+r2c2 or r1c2+r2c1"."""
    return listed((tags.get(one) or "+".join(grid.names[cell] for cell in bits(one)) for one in patterns), joint)


def tagged(*patterns: int) -> Tags:
    """ "(a)", "(b)" and so on for those that are too long to spell twice."""
    long = (pattern for pattern in patterns if pattern.bit_count() > 2)
    return {pattern: f"({letter})" for pattern, letter in zip(long, ascii_lowercase, strict=False)}


def why_left(grid: Grid, found: Listing, tags: Tags = UNTAGGED) -> Reason:
    """That the room takes one of the patterns that are left."""
    count, walls = found.room.clue, grid.tracker(Walls)
    (needs, premises), (_, taken) = count.needs(grid), count.allows(grid)
    closed = [walls.closed_by([*bits(pattern)]) for pattern in found.walled]
    spans = list(dict.fromkeys(span for _, span in found.unbroken))
    premises += [*taken, *(mark for wall in closed for mark in wall.built(grid))]
    premises += painted(reduce(or_, spans, 0) & ~found.free, OPEN)
    is_one, is_named = count.need(grid) == 1, len(found.left) <= MOST_NAMED
    each = (f"{tags.get(pattern, '')} {spelled(grid, [pattern])}".lstrip() for pattern in found.left)
    left = listed(each, "or") if is_named else f"{len(found.left)} that agree in part"
    has = f"{needs}, with {counted(found.size, 'place' if is_one else 'pattern')} to choose from"
    if found.size == len(found.left) == 1:
        return count.reason(f"{needs}, which [fit|would fit] apart in only one way", premises)
    if not (closed or spans):
        return count.reason(f"{needs}: {left}" if is_named else f"{has}, which agree in part", premises)

    def which(patterns: Sequence[int]) -> str:
        if len(patterns) < 3:
            return f"shading {spelled(grid, patterns)}"
        return f"{'all' if len(patterns) == found.size else len(patterns)} of them"

    faults = []
    if closed:
        faults.append(f"{which(found.walled)} would close {'a diagonal wall' if closed[1:] else closed[0].shape(grid)}")
    if spans:
        runs = listed((from_to(grid, span) for span in spans), "or")
        faults.append(f"{which([pattern for pattern, _ in found.unbroken])} would leave an open run {runs}")
    gist = f"for {count.number.label}, {listed(faults)}" if found.size == 2 and found.left else ""
    because = f"{has}. But {listed(faults)}. That [leaves|would leave] {left or 'none'}"
    witness = count.witness | {"wall": closed[0].witness(grid)["wall"]} if closed else count.witness
    return count.reason(because, premises, gist)._replace(witness=witness)
