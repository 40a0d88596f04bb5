"""What can go wrong with a way to complete a clue, and the marks that follow when every way left goes wrong."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import Any

from deduce.core.deduction import Deduction, Reason, Why
from deduce.core.grid import Grid, view
from deduce.core.lattice import Lattice
from deduce.core.layer import ANY, Mark
from deduce.core.wording import counted
from deduce.rules.arms import Outlook, blocked, in_turn, seen, spelled
from deduce.rules.connected import Connected
from deduce.rules.shading import OPEN, SHADED, holding, is_undecided, named, open_word, shaded_in, undecided_in
from deduce.rules.sight import Outlooks, Sight, outlook
from deduce.rules.walls import Walls, has_walls
from deduce.rules.ways import Case, Lengths, cases, choices, grounds, totals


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


def ruled_out(grid: Grid, clue: Sight, objectors: Sequence[Objector], most: int) -> Iterator[Deduction]:
    """The opposite of each mark that leaves the clue at most so many ways, all of which fail."""
    for case in cases(outlook(grid, clue), grid.lattice):
        cell, mask = case.supposed
        if 0 < len(case.ways) <= most and is_undecided(grid[cell]):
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
    if len(sights) == 1:
        left, subjects, verdict = f"to see exactly {sights[0]}", ["that"], []
    else:
        left, subjects, verdict = (
            "two ways left",
            [f"seeing just {sight}" for sight in sights],
            [Reason("neither works")],
        )
    because = f"{_supposing(grid, view, case)}, {clue.label} would have {left}"
    return in_turn(
        Reason(because, clue.clues, grounds(view), clue.lines(grid, case.ways[0])),
        *(why._replace(because=f"{subject} {why.because}") for subject, why in zip(subjects, reasons, strict=True)),
        *verdict,
    )


def _supposing(grid: Grid, view: Outlook, case: Case) -> str:
    """ "if r2c2 were a pillar, with r1c2 open beside it"."""
    (cell, mask), is_open = case.supposed, open_word(grid.board)
    if mask == OPEN:
        return f"if {grid.names[cell]} were {is_open}"
    visible = {other for lengths in case.ways for arm in view.arms for other in arm.cells[: lengths[arm.heading]]}
    beside = undecided_in(grid, sorted(visible.intersection(grid.lattice.neighbours[cell])))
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
    because = (
        f"{_changes(grid, way, seen(after.arms))}, showing {other.label} at least {other.number - after.missing} cells"
    )
    return Reason(
        because, other.clues, holding(grid, seen(after.arms)), other.lines(grid, (arm.shortest for arm in after.arms))
    )


def starves(grid: Grid, way: Way) -> Why | None:
    """Its caps leave another clue too little."""
    for other, after in way.affected.items():
        if after.spare < 0:
            return partial(_why_starved, grid, way, other, after)
    return None


def _why_starved(grid: Grid, way: Way, other: Sight, after: Outlook) -> Reason:
    ends, left = blocked(after.arms), counted(other.number + after.spare, "cell")
    because = f"{_changes(grid, way, ends)}, leaving {other.label} only {left}"
    return Reason(because, other.clues, holding(grid, ends), other.lines(grid, (arm.longest for arm in after.arms)))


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
    because = (
        f"{_changes(grid, way, grounds(after))}, so that {other.label} could see {choices(after)}, "
        f"which cannot make the {other.number - 1} that it needs"
    )
    return Reason(because, other.clues, holding(grid, grounds(after)))


def _why_both_complete(grid: Grid, way: Way, other: Sight, after: Outlook, caps: list[int]) -> Reason:
    completes = f"{_changes(grid, way, seen(after.arms))}, completing {other.label} too"
    return in_turn(
        Reason(completes, other.clues, holding(grid, seen(after.arms))),
        _why_sealed(grid, way, caps, "the two would put"),
    )


def _changes(grid: Grid, way: Way, marks: list[Mark]) -> str:
    """ "would put a pillar in r1c2 and open r1c3": how the way brings about those of the marks that are new."""
    cells = set(undecided_in(grid, (cell for cell, _ in marks)))
    opens = cells.intersection(way.opens + way.beside)
    beside = opens.intersection(way.beside)
    caps = [cap for cap in way.caps if cap in cells or not beside.isdisjoint(grid.lattice.neighbours[cap])]
    if not opens:
        return f"would put {_further(grid, way, caps)}"
    placed = f"put {_further(grid, way, caps)} and " if set(caps) - {way.supposed} else ""
    return f"would {placed}open {named(grid, sorted(opens))}"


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
