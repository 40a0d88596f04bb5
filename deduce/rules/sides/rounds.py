"""The ways in which the loop can go round a number, and what rules each out at a glance."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deduce.core.deduction import Reason
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.wording import listed
from deduce.rules.loop.paths import CROSS, LINE, Paths
from deduce.rules.loop.single import marked, undecided
from deduce.rules.sides.clue import SIDE_NAMES, Sides
from deduce.rules.sides.corners import ONE, TWO, ZERO, counts, settle

ONWARD = {ZERO: ZERO | TWO, ONE: ONE, TWO: ZERO}
"""The lines that leave a corner, by the count that it holds."""


class Round(NamedTuple):
    """One choice of a number's remaining lines."""

    name: str
    marks: list[Mark]
    """On its sides, and on the segments that leave its corners."""
    fault: Reason | None
    """In words that follow "which would"."""


def rounds(grid: Grid, clue: Sides, neighbours: Sequence[Sides]) -> Iterator[Round]:
    left = undecided(grid.masks, clue.sides)
    for chosen in combinations(left, clue.number - len(marked(grid.masks, clue.sides, LINE))):
        named = [side for side in left if side not in chosen] if len(chosen) == 3 else chosen
        name = "all but " * (len(chosen) == 3) + "the " + listed(SIDE_NAMES[clue.sides.index(side)] for side in named)
        marks = [(side, LINE if side in chosen else CROSS) for side in left]
        masks = grid.masks.copy()
        _write(masks, marks)
        if not (fault := _at_corners(clue, masks, marks)):
            fault = _beside(grid, masks, neighbours) or _closing(grid, clue, masks, marks)
        yield Round(name, marks, fault)


def _write(masks: list[int], marks: list[Mark]) -> None:
    for segment, value in marks:
        masks[segment] = value


def _at_corners(clue: Sides, masks: list[int], marks: list[Mark]) -> Reason | None:
    """Adds the marks that follow at the corners, unless one of them cannot be passed."""
    for corner in clue.corners:
        onward, outer = ONWARD[counts(masks, corner.near)], counts(masks, corner.outer)
        if not onward & outer:
            harm = "branch" if outer > onward and onward != ZERO | TWO else "leave a loose end"
            return Reason(f"{harm} at {clue.loop.label(corner.node)}")
        marks += settle(masks, corner.outer, onward)
    _write(masks, marks)
    return None


def _beside(grid: Grid, masks: list[int], neighbours: Sequence[Sides]) -> Reason | None:
    for other in neighbours:
        four = [masks[side] for side in other.sides]
        if four.count(LINE) > other.number:
            return Reason(f"give {other.label} too many lines", other.clues, marked(grid.masks, other.sides, LINE))
        if four.count(CROSS) > 4 - other.number:
            return Reason(f"leave {other.label} too few sides", other.clues, marked(grid.masks, other.sides, CROSS))
    return None


def _closing(grid: Grid, clue: Sides, masks: list[int], marks: list[Mark]) -> Reason | None:
    loop = clue.loop
    drawn = {segment: None for segment, value in marks if value == LINE}
    passed: list[int] = []
    for corner in clue.corners:
        for segment in drawn.keys() & {*corner.outer}:
            segments, nodes = loop.corridor(masks, corner.node, segment)
            drawn.update(dict.fromkeys(segments))
            passed += nodes[:-1]
    if (closing := grid.tracker(Paths).first_to_close(drawn)) is None:
        return None
    _write(masks, loop.lines(drawn))
    ring = loop.stretch(masks, closing)
    if not (objection := loop.objection(grid, ring)):
        return None
    premises = [*marked(grid.masks, ring), *loop.crosses_at(grid.masks, passed), *objection.premises]
    return Reason(f"close the loop {objection.because}", objection.clues, premises)
