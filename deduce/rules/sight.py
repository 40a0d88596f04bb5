"""A number counts the open cells in sight along its row and column, itself included."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from deduce.core.board import Board
from deduce.core.cnf import TRUE, Cnf
from deduce.core.deduction import Deduction, Reason, Site, Why
from deduce.core.grid import Grid, view
from deduce.core.layer import ANY, Mark
from deduce.core.rule import Rule
from deduce.core.trace import Witness
from deduce.core.wording import capitalised, counted, listed
from deduce.rules.shading import OPEN, SHADED, opened, shaded, shaded_noun

TOWARDS = ("above", "to the right", "below", "to the left")


class Arm(NamedTuple):
    """What a clue can see in one direction."""

    heading: int
    cells: range
    shortest: int
    """The open cells that it sees already."""
    longest: int
    """The cells before the first shaded one or the border."""
    stops: int
    """A bit for each length at which it can end: the next cell, its cap, is not known to be open."""

    @property
    def towards(self) -> str:
        return TOWARDS[self.heading]

    @property
    def is_closed(self) -> bool:
        return self.shortest == self.longest

    @property
    def gain(self) -> int:
        """What opening its first undecided cell would add: that cell, and the open ones straight behind it."""
        return self.stop_beyond(self.shortest) - self.shortest

    def stop_within(self, length: int) -> int:
        """Its longest stop up to this length, or -1."""
        return (self.stops & (2 << length) - 1).bit_length() - 1

    def stop_beyond(self, length: int) -> int:
        """How far it sees if it goes past this length."""
        further = self.stops >> length + 1
        return length + (further & -further).bit_length()

    def cap(self, length: int) -> range:
        """The cell that ends it at this length, or none if the border does."""
        return self.cells[length : length + 1]

    def seen(self) -> list[Mark]:
        """Why it is no shorter."""
        return opened(self.cells[: self.shortest])

    def blocked(self) -> list[Mark]:
        """Why it is no longer."""
        return shaded(self.cap(self.longest))

    def behind(self, length: int) -> range:
        """The open cells straight behind its cap at this length."""
        return self.cells[length + 1 : self.stop_beyond(length)]

    def reaching(self, length: int) -> list[Mark]:
        """The marks that make it at least this long."""
        return opened(sorted(self.cells[self.shortest : max(length, 0)]))


class Outlook(NamedTuple):
    """What a clue can see in all four directions."""

    arms: list[Arm]
    missing: int
    """How many more cells it must come to see."""
    spare: int
    """How many of the cells in its reach it must not see."""

    def others(self, arm: Arm) -> list[Arm]:
        return [other for other in self.arms if other is not arm]


def seen(arms: Iterable[Arm]) -> list[Mark]:
    return [mark for arm in arms for mark in arm.seen()]


def blocked(arms: Iterable[Arm]) -> list[Mark]:
    return [mark for arm in arms for mark in arm.blocked()]


def spelled(lengths: Iterable[tuple[Arm, int]], *first: str) -> str:
    """ "2 cells above and 1 to the left", leaving out the arms of no length."""
    some = [(arm, length) for arm, length in lengths if length]
    parts = (f"{length if n else counted(length, 'cell')} {arm.towards}" for n, (arm, length) in enumerate(some))
    return listed([*first, *parts])


def in_sight(arms: Iterable[Arm]) -> str:
    """ "itself, 2 cells above and 1 to the left"."""
    return spelled(((arm, arm.shortest) for arm in arms), "itself")


class Sight(Rule):
    def __init__(self, board: Board, cell: int, number: int) -> None:
        self.cell, self.number = cell, number
        self.name = board.names[cell]
        self.label = f"the {number} in {self.name}"
        self.clues = (self.name,)
        self.statement = (
            "A number counts the open cells that it sees along its row and column, "
            f"up to a {shaded_noun(board)} or the border, itself included."
        )
        # Cells further off than this cannot matter: an arm that long has already seen too much.
        self.rays = [board.lattice.ray(cell, heading)[:number] for heading in range(4)]
        self.site = Site(self, board.places[cell], self.watched())

    def watched(self) -> list[Mark]:
        return [(cell, ANY) for ray in self.rays for cell in ray]

    def lines(self, grid: Grid, lengths: Iterable[int]) -> Witness:
        """Sight lines of these lengths, one for each heading."""
        ends = [ray[length - 1] for ray, length in zip(self.rays, lengths, strict=True) if length]
        return {"sight": [[self.name, grid.names[end]] for end in ends]}

    def checks(self) -> list[Site]:
        return [self.site]

    def breach(self, grid: Grid, subject: object) -> Why | None:
        arms, missing, spare = outlook(grid, self)
        if missing < 0:
            return lambda: self._sees_too_much(grid, arms)
        if spare < 0:
            return lambda: self._sees_too_little(grid, arms)
        return None

    def _sees_too_much(self, grid: Grid, arms: Sequence[Arm]) -> Reason:
        lengths = [arm.shortest for arm in arms]
        because = f"{self.label} [sees|would see] at least {counted(1 + sum(lengths), 'cell')}"
        return Reason(because, self.clues, seen(arms), self.lines(grid, lengths))

    def _sees_too_little(self, grid: Grid, arms: Sequence[Arm]) -> Reason:
        lengths = [arm.longest for arm in arms]
        because = f"{self.label} [can|could] see only {counted(1 + sum(lengths), 'cell')}"
        return Reason(because, self.clues, blocked(arms), self.lines(grid, lengths))

    def encode(self, cnf: Cnf) -> None:
        visible = []
        for ray in self.rays:
            clear = TRUE
            for cell in ray:
                clear = cnf.all_of([clear, cnf.has(cell, OPEN)])
                visible.append(clear)
        cnf.exactly(visible, self.number - 1)

    def worked(self, grid: Grid) -> Reason:
        lengths = [arm.shortest for arm in outlook(grid, self).arms]
        up, right, down, left = lengths
        because = (
            f"{self.label} sees {up} above, {left} to the left, {right} to the right, {down} below and itself: "
            f"{up} + {left} + {right} + {down} + 1 = {self.number}"
        )
        return Reason(because, self.clues, witness=self.lines(grid, lengths))


@view(Sight.watched)
def outlook(grid: Grid, clue: Sight) -> Outlook:
    return look(grid.masks, clue)


def look(masks: Sequence[int], clue: Sight) -> Outlook:
    arms = []
    missing, spare = clue.number - 1, 1 - clue.number
    for heading, ray in enumerate(clue.rays):
        longest = stops = 0
        for cell in ray:
            if (mask := masks[cell]) & SHADED:
                if mask == SHADED:
                    break
                stops |= 1 << longest
            longest += 1
        stops |= 1 << longest
        shortest = (stops & -stops).bit_length() - 1
        arms.append(Arm(heading, ray, shortest, longest, stops))
        missing -= shortest
        spare += longest
    return Outlook(arms, missing, spare)


class Limit(NamedTuple):
    """An arm that must end before the cells in its reach run out."""

    length: int
    why: Why


def overshoots(grid: Grid, clue: Sight) -> dict[int, Limit]:
    """By heading, the arms that cannot supply all that is missing, because open cells would carry them past it."""
    arms, missing, _ = outlook(grid, clue)
    return {
        arm.heading: Limit(stop := arm.stop_within(enough), partial(_why_overshot, grid, clue, arm, stop))
        for arm in arms
        if (enough := arm.shortest + missing) < arm.longest and not arm.stops >> enough & 1
    }


def _why_overshot(grid: Grid, clue: Sight, arm: Arm, stop: int) -> Reason:
    others, run = outlook(grid, clue).others(arm), arm.behind(stop)
    total = 1 + arm.stop_beyond(stop) + sum(other.shortest for other in others)
    gap, last = grid.names[arm.cells[stop]], grid.names[run[-1]]
    because = f"if {clue.label} saw {gap}, it would see on to {last}, which makes {total} cells in all"
    return Reason(because, clue.clues, seen(others) + opened(run))


def reach_within(grid: Grid, clue: Sight, limits: Mapping[int, Limit]) -> Iterator[Deduction]:
    """What each arm must supply when the others, by heading, are held to these limits."""
    arms = outlook(grid, clue).arms
    most = [limits[arm.heading].length if arm.heading in limits else arm.longest for arm in arms]
    spare = 1 + sum(most) - clue.number
    for arm in arms:
        if arm.shortest < (needed := most[arm.heading] - spare) <= arm.longest:
            lengths = [needed if other is arm else most[other.heading] for other in arms]
            yield Deduction(arm.reaching(needed), partial(_why_needed, grid, clue, arm, lengths, limits))


def _why_needed(grid: Grid, clue: Sight, arm: Arm, lengths: list[int], limits: Mapping[int, Limit]) -> Reason:
    others, needed = outlook(grid, clue).others(arm), lengths[arm.heading]
    causes = [limits[other.heading].why() for other in others if other.heading in limits]
    room = spelled((other, lengths[other.heading]) for other in others)
    most = f"at most {room}, which with itself makes {clue.number - needed}"
    if causes:
        elsewhere = f"that [leaves|would leave] {clue.label} {most if room else 'just one direction'}"
    else:
        elsewhere = f"{clue.label} " + (f"[sees|would see] {most}" if room else "[is|would be] blocked on three sides")
    count = Reason(
        f"{elsewhere}. It [needs|would need] at least {needed} {arm.towards}",
        clue.clues,
        blocked(other for other in others if other.heading not in limits),
        clue.lines(grid, lengths),
    )
    return in_turn(*causes, count)


def in_turn(*reasons: Reason) -> Reason:
    """One argument made of these, a sentence or two each."""
    witness: dict[str, list[Any]] = {}
    for reason in reasons:
        for kind, shown in cast(dict[str, list[Any]], reason.witness or {}).items():
            witness[kind] = witness.get(kind, []) + shown if kind == "sight" else shown
    return Reason(
        ". ".join([reasons[0].because, *(capitalised(reason.because) for reason in reasons[1:])]),
        [clue for reason in reasons for clue in reason.clues],
        [premise for reason in reasons for premise in reason.premises],
        cast(Witness, witness),
    )


def each_sight(board: Board) -> list[Site]:
    return [clue.site for clue in board.rules_of(Sight)]
