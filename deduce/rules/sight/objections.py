"""What can go wrong with a way to complete a clue, and the marks that follow when every way left goes wrong."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import Any

from deduce.core.deduction import Deduction, Reason, Why
from deduce.core.grid import Grid, view
from deduce.core.lattice import Lattice
from deduce.core.layer import ANY, Mark
from deduce.core.wording import counted
from deduce.rules.shading.cells import (
    OPEN,
    SHADED,
    holding,
    is_undecided,
    named,
    open_word,
    shaded_in,
    undecided_in,
)
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import Walls, has_walls
from deduce.rules.sight.arms import Outlook, blocked, in_turn, seen, spelled
from deduce.rules.sight.clue import Outlooks, Sight, outlook
from deduce.rules.sight.ways import Case, Lengths, caps_beside, cases, choices, grounds, totals


class Way:
    """The undecided cells that a clue would settle, along with the supposed one that drives it to."""

    def __init__(self, grid: Grid, clue: Sight, supposed: Mark, caps: list[int], opens: list[int]) -> None:
        self.grid, self.clue = grid, clue
        self.supposed, mask = supposed
        self.caps = sorted({self.supposed, *caps} if mask == SHADED else caps)
        self.opens = opens if mask == SHADED else [self.supposed, *opens]

    @cached_property
    def beside(self) -> list[int]:
        """Further cells that are open because they touch a cap."""
        neighbours = self.grid.lattice.neighbours
        return undecided_in(
            self.grid, [cell for cap in self.caps for cell in neighbours[cap] if cell not in self.opens]
        )

    @cached_property
    def affected(self) -> dict[Sight, Outlook]:
        """The other clues that have one of its cells in reach, and how they would look out."""
        changed = self.grid.tracker(Outlooks).supposing(self.caps, self.opens + self.beside)
        return {other: after for other, after in changed.items() if other is not self.clue}


Objector = Callable[[Grid, Way], Why | None]
"""Tells what goes wrong with a way, citing at most one more clue. Its argument reads on from "That"."""


def ruled_out(grid: Grid, clue: Sight, objectors: Sequence[Objector], sizes: Collection[int]) -> Iterator[Deduction]:
    """The opposite of each mark that leaves the clue one of these numbers of ways, all of which fail."""
    for case in cases(outlook(grid, clue), grid.lattice):
        cell, mask = case.supposed
        if len(case.ways) in sizes and is_undecided(grid[cell]):
            objections = []
            for lengths in case.ways:
                way = _way(grid, clue, case.supposed, lengths)
                if not (why := next(filter(None, (objector(grid, way) for objector in objectors)), None)):
                    break
                objections.append(why)
            else:
                yield Deduction([(cell, ~mask)], partial(_why_ruled_out, grid, clue, case, objections))


def _way(grid: Grid, clue: Sight, supposed: Mark, lengths: Lengths) -> Way:
    arms = list(zip(outlook(grid, clue).arms, lengths, strict=True))
    caps = [arm.cells[length] for arm, length in arms if length < arm.longest]
    opens = undecided_in(grid, [cell for arm, length in arms for cell in arm.cells[arm.shortest : length]])
    return Way(grid, clue, supposed, caps, opens)


def _why_ruled_out(grid: Grid, clue: Sight, case: Case, objections: list[Why]) -> Reason:
    view = outlook(grid, clue)
    sights = [spelled(zip(view.arms, lengths, strict=True)) for lengths in case.ways]
    reasons = [why() for why in objections]
    opening = f"{_supposing(grid, view, case)}, {clue.label} would have"
    start = Reason(f"{opening} two ways left", clue.clues, grounds(view), clue.lines(grid, case.ways[0]))
    if len(sights) == 1:
        return in_turn(start._replace(because=f"{opening} to see exactly {sights[0]}"), led_by("that", reasons[0]))
    if reasons[0].because == reasons[1].because:
        ways = f"{start.because}: seeing just {sights[0]}, or just {sights[1]}"
        return in_turn(start._replace(because=ways), led_by("either", reasons[0]))
    told = (led_by(f"seeing just {sight}", reason) for sight, reason in zip(sights, reasons, strict=True))
    return in_turn(start, *told, Reason("neither way works"))


def led_by(subject: str, objection: Reason) -> Reason:
    return objection._replace(because=f"{subject} {objection.because}")


def _supposing(grid: Grid, view: Outlook, case: Case) -> str:
    """ "if r2c2 were a pillar, with r1c2 open beside it"."""
    (cell, mask), is_open = case.supposed, open_word(grid.board)
    if mask == OPEN:
        return f"if {grid.names[cell]} were {is_open}"
    beside = caps_beside(view, cell, grid.lattice)
    told = f"if {grid.names[cell]} were {grid.board.layers[cell].words['shaded'][0]}"
    return f"{told}, with {named(grid, beside)} {is_open} beside it" if beside else told


def seals(grid: Grid, way: Way) -> Why | None:
    """Its caps close a wall."""
    if _close_a_wall(grid, way.caps):
        return partial(_why_sealed, grid, way, way.caps, "would put")
    return None


def _close_a_wall(grid: Grid, caps: list[int]) -> bool:
    walls = _walls(grid, None)
    return bool(walls) and walls[0].would_close(caps)


@view(lambda _: ())
def _walls(grid: Grid, _: None) -> list[Walls]:
    return [grid.tracker(Walls)] if grid.board.has(Connected) and has_walls(grid.board) else []


def _why_sealed(grid: Grid, way: Way, caps: list[int], verb: str) -> Reason:
    wall = grid.tracker(Walls).closed_by(caps)
    needed = _further(grid, way, [cap for cap in caps if cap in wall.cells])
    return Reason(f"{verb} {needed}, closing {wall.told(grid)}", (), wall.built(grid), wall.witness(grid))


def overfeeds(grid: Grid, way: Way) -> Why | None:
    """The cells that it opens show another clue too much."""
    for other, after in way.affected.items():
        if after.missing < 0:
            return partial(_why_overfed, grid, way, other, after)
    return None


def _why_overfed(grid: Grid, way: Way, other: Sight, after: Outlook) -> Reason:
    outcome = f"would then see at least {other.number - after.missing} cells"
    return _told(grid, way, other, seen(after.arms), outcome, [arm.shortest for arm in after.arms])


def starves(grid: Grid, way: Way) -> Why | None:
    """Its caps leave another clue too little."""
    for other, after in way.affected.items():
        if after.spare < 0:
            return partial(_why_starved, grid, way, other, after)
    return None


def _why_starved(grid: Grid, way: Way, other: Sight, after: Outlook) -> Reason:
    outcome = f"could then see only {counted(other.number + after.spare, 'cell')}"
    return _told(grid, way, other, blocked(after.arms), outcome, [arm.longest for arm in after.arms])


def cramps(grid: Grid, way: Way) -> Why | None:
    """It leaves another clue no stops that add up, or makes that clue's caps close a wall."""
    for other, after in way.affected.items():
        if after.missing < 0 or after.spare < 0:
            continue
        if not totals(after.arms) >> other.number - 1 & 1:
            return partial(_why_no_sum, grid, way, other, after)
        caps = [arm.cells[arm.shortest] for arm in after.arms if not arm.is_closed]
        if caps and not after.missing and _close_a_wall(grid, caps := sorted(way.caps + caps)):
            return partial(_why_both_complete, grid, way, other, after, caps)
    return None


def _why_no_sum(grid: Grid, way: Way, other: Sight, after: Outlook) -> Reason:
    if left := choices(after):
        outcome = f"could then see only {left} without overshooting, which cannot make its other {other.number - 1}"
    else:
        outcome = "would then overshoot in every direction that it had left"
    return _told(grid, way, other, grounds(after), outcome, after.furthest())


def _why_both_complete(grid: Grid, way: Way, other: Sight, after: Outlook, caps: list[int]) -> Reason:
    lengths = [arm.shortest for arm in after.arms]
    complete = _told(grid, way, other, seen(after.arms), "would then be complete too", lengths)
    return in_turn(complete, _why_sealed(grid, way, caps, "the two clues would put"))


def _told(grid: Grid, way: Way, other: Sight, marks: list[Mark], outcome: str, lengths: list[int]) -> Reason:
    """How the way brings about those of the marks that are new, and what they do to the other clue."""
    cells = set(undecided_in(grid, (cell for cell, _ in marks)))
    beside = cells.intersection(way.beside)
    caps = [cap for cap in way.caps if cap in cells or not beside.isdisjoint(grid.lattice.neighbours[cap])]
    opens = sorted(cells.intersection(way.opens) - {way.supposed})
    deeds = [f"open {named(grid, opens)}"] if opens else []
    if set(caps) - {way.supposed} or (caps and not deeds):
        deeds.append(f"put {_further(grid, way, caps)}")
    because = f"would {' and '.join(deeds) or 'affect a second clue'}"
    if beside:
        touching = [cap for cap in caps if not beside.isdisjoint(grid.lattice.neighbours[cap])]
        is_just_said = set(touching) == set(caps) - {way.supposed}
        which = ("them" if touching[1:] else "it") if is_just_said else named(grid, touching)
        because += f", with {named(grid, sorted(beside))} {open_word(grid.board)} beside {which}"
    effect = Reason(f"{other.label} {outcome}", other.clues, holding(grid, marks), other.lines(grid, lengths))
    return in_turn(Reason(because), effect)


def _further(grid: Grid, way: Way, caps: list[int]) -> str:
    """The supposed cell goes without saying."""
    return shaded_in(grid, [cap for cap in caps if cap != way.supposed] or caps)


def around(grid: Grid, clue: Sight, find: Callable[[Grid, Sight], Iterable[Deduction]]) -> Iterator[Deduction]:
    """What `find` gives for a clue, and for those whose ways it may object to: a change near either counts."""
    recall = _recall(grid, grid.lattice)
    for near in recall(_nearby, clue):
        yield from recall(find, near)


def _nearby(grid: Grid, clue: Sight) -> Iterable[Sight]:
    reach = [cell for arm in outlook(grid, clue).arms for cell in undecided_in(grid, arm.cells[: arm.longest])]
    halo = [near for cell in reach for near in (cell, *undecided_in(grid, grid.lattice.neighbours[cell]))]
    return dict.fromkeys(other for cell in halo for other in (clue, *grid.tracker(Outlooks).reaching(cell)))


def _any_cell(lattice: Lattice) -> list[Mark]:
    return [(cell, ANY) for cell in lattice.cells]


@view(_any_cell)
def _recall(grid: Grid, _: Lattice) -> Callable[[Callable[[Grid, Sight], Iterable[Any]], Sight], list[Any]]:
    """Until the next mark, each clue is examined once, however many of its neighbours ask."""
    return cache(lambda read, clue: list(read(grid, clue)))
