"""What can go wrong with a way to complete a clue, and the marks that follow when every way left goes wrong."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deduce.core.deduction import Deduction, Reason, Why
from deduce.core.grid import Grid, view
from deduce.core.layer import Mark
from deduce.core.wording import counted
from deduce.rules.connected import Connected
from deduce.rules.shading import (
    OPEN,
    SHADED,
    holding,
    is_undecided,
    masks_with,
    named,
    open_word,
    shaded_in,
    undecided_in,
)
from deduce.rules.sight import Outlook, Sight, blocked, in_turn, look, outlook, seen, spelled
from deduce.rules.walls import Walls, has_walls
from deduce.rules.ways import Case, Lengths, cases, choices, grounds, totals


class Way(NamedTuple):
    """The undecided cells that a clue would settle, along with the supposed one that drives it to."""

    clue: Sight
    supposed: int
    caps: list[int]
    opens: list[int]
    beside: list[int]
    """Further cells that are open because they touch a cap."""


def way_of(grid: Grid, clue: Sight, supposed: Mark, caps: list[int], opens: list[int]) -> Way:
    cell, mask = supposed
    caps, opens = (sorted({cell, *caps}), opens) if mask == SHADED else (sorted(caps), [cell, *opens])
    beside = [other for cap in caps for other in undecided_in(grid, grid.lattice.neighbours[cap]) if other not in opens]
    return Way(clue, cell, caps, opens, beside)


Objector = Callable[[Grid, Way], Why | None]
"""Tells what goes wrong with a way, citing at most one more clue. Its argument reads on from "That"."""


def ruled_out(grid: Grid, clue: Sight, objectors: Sequence[Objector], most: int) -> Iterator[Deduction]:
    """The opposite of each mark that leaves the clue at most so many ways, all of which fail."""
    for case in cases(grid, clue):
        cell, mask = case.supposed
        if 0 < len(case.ways) <= most and is_undecided(grid[cell]):
            objections = []
            for lengths in case.ways:
                if not (why := _objection(grid, clue, case.supposed, lengths, objectors)):
                    break
                objections.append(why)
            else:
                yield Deduction([(cell, ~mask)], partial(_why_ruled_out, grid, clue, case, objections))


def _objection(grid: Grid, clue: Sight, supposed: Mark, lengths: Lengths, objectors: Sequence[Objector]) -> Why | None:
    caps: list[int] = []
    opens: list[int] = []
    for arm, length in zip(outlook(grid, clue).arms, lengths, strict=True):
        opens += undecided_in(grid, arm.cells[arm.shortest : length])
        if length < arm.longest:
            caps.append(arm.cells[length])
    way = way_of(grid, clue, supposed, caps, opens)
    return next(filter(None, (objector(grid, way) for objector in objectors)), None)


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
    for other, after in _affected(grid, way, way.opens + way.beside):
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
    for other, after in _affected(grid, way, way.caps):
        if after.spare < 0:
            return partial(_why_starved, grid, way, other, after)
    return None


def _why_starved(grid: Grid, way: Way, other: Sight, after: Outlook) -> Reason:
    ends, left = blocked(after.arms), counted(other.number + after.spare, "cell")
    because = f"{_changes(grid, way, ends)}, leaving {other.label} only {left}"
    return Reason(because, other.clues, holding(grid, ends), other.lines(grid, (arm.longest for arm in after.arms)))


def cramps(grid: Grid, way: Way) -> Why | None:
    """It leaves another clue no stops that add up, or makes that clue's caps close a wall."""
    for other, after in _affected(grid, way, way.caps + way.opens + way.beside):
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


def _affected(grid: Grid, way: Way, cells: list[int]) -> Iterator[tuple[Sight, Outlook]]:
    """The other unfinished clues that have one of these cells in reach, and how they would look out."""
    watchers = _watchers(grid, None)
    masks = None
    met = {way.clue}
    for cell in cells:
        for other, heading, distance in watchers[cell]:
            if other not in met and distance <= outlook(grid, other).arms[heading].longest:
                met.add(other)
                masks = masks or masks_with(grid, way.caps, way.opens + way.beside)
                yield other, look(masks, other)


@view(lambda _: ())
def _watchers(grid: Grid, _: None) -> list[list[tuple[Sight, int, int]]]:
    """For each cell, the clues that have it in line, with its heading and distance from them."""
    watchers: list[list[tuple[Sight, int, int]]] = [[] for _ in grid.lattice.cells]
    for clue in grid.board.rules_of(Sight):
        for heading, ray in enumerate(clue.rays):
            for distance, cell in enumerate(ray, 1):
                watchers[cell].append((clue, heading, distance))
    return watchers


def nearby(grid: Grid, clue: Sight) -> list[Sight]:
    """The clue, then those with ways that it may object to. A change near either so brings the pair up again."""
    watchers, neighbours = _watchers(grid, None), grid.lattice.neighbours
    reach = [cell for arm in outlook(grid, clue).arms for cell in undecided_in(grid, arm.cells[: arm.longest])]
    halo = [near for cell in reach for near in (cell, *undecided_in(grid, neighbours[cell]))]
    return list(dict.fromkeys([clue, *(other for cell in halo for other, _, _ in watchers[cell])])) if reach else []
