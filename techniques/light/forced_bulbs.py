from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.grid import Grid
from deduce.core.lattice import cell_set
from deduce.core.layer import Mark, bits
from deduce.core.lookahead import Failure, Stroke, look_ahead
from deduce.core.technique import Example, technique
from deduce.rules.light.lighting import BULB, EMPTY, Bulbs, Lighting
from deduce.rules.numbers.count import Count
from deduce.rules.shading.cells import whole_grid
from deduce.rules.shading.colours import painted
from deduce.rules.shading.supposing import supposing

from .wants import Want, numbers_on, wants_near

MOST_CLAUSES = 6
"""Enough for the supposed bulb and two that it forces."""

EXAMPLE = Example("akari", ". . . . . / . 3 . . . / . . . . . / . . . 3 . / . . . . .", "bulb: r1c2")


@technique(tier=4, needs=Lighting, on=whole_grid, example=EXAMPLE, lookahead=True, cost=100)
def forced_bulbs(grid: Grid, _: None) -> Iterator[Deduction]:
    """A mark is wrong if the bulbs that it forces at once cannot stand together.

    Try a cell that takes the last spare place from a number or a dark cell, or from two. Put in the bulbs that those
    then need, and go no further. They may light each other, overfill a number, or leave a third need with no place.
    """
    bulbs, longer = grid.tracker(Bulbs), []
    for cell in bits(bulbs.free & ~bulbs.sure):
        for value in (BULB, EMPTY):
            if broken := look_ahead(grid, partial(way, grid, cell, value)).failure:
                failure = broken()
                clauses = sum(bool(reason.because) for _, reason in failure.strokes)
                found = Deduction([(cell, ~value)], partial(why, grid, cell, value, failure))
                if clauses <= MOST_CLAUSES // 2:
                    yield found
                elif clauses <= MOST_CLAUSES:
                    longer.append(found)
    yield from longer


def way(grid: Grid, cell: int, value: int) -> Iterator[Stroke]:
    bulbs = grid.tracker(Bulbs)
    before = bulbs.free
    yield Stroke([(cell, value)])
    if value == BULB:
        yield from shining(grid, cell, "it")
    forced = [want for want in wants_near(grid, before ^ bulbs.free, 1) if want.cells.bit_count() == want.need]
    for want, grounds in [(want, want.reason(grid)) for want in forced]:
        if new := want.cells & ~bulbs.sure:
            yield Stroke(painted(new, BULB), partial(taken, grid, want, grounds))
            for bulb in bits(new):
                yield from shining(grid, bulb, grid.names[bulb])


def shining(grid: Grid, cell: int, name: str) -> Iterator[Stroke]:
    bulbs = grid.tracker(Bulbs)
    if seen := bulbs.cross[cell] & bulbs.free & ~(1 << cell):
        yield Stroke(painted(seen, EMPTY), partial(lit, grid, cell, name))
    for count in numbers_on(grid, None)[cell]:
        if count.room(grid) == 0 and (free := count.free(grid)):
            yield Stroke(count.refused(free), partial(filled, grid, count))


def lit(grid: Grid, cell: int, name: str, marks: list[Mark]) -> Reason:
    seen = [var for var, _ in marks]
    beams = grid.tracker(Bulbs).rule.beams(cell, cell_set(seen))
    return Reason(f"{name} would light {grid.named(seen)}", (), [(cell, BULB)], beams)


def filled(grid: Grid, count: Count, marks: list[Mark]) -> Reason:
    because = f"{count.number.named(grid)} would have no room for {grid.named((var for var, _ in marks), 'or')}"
    return Reason(because, count.clues, count.allows(grid)[1])


def taken(grid: Grid, want: Want, grounds: Reason, marks: list[Mark]) -> Reason:
    rule, cells = grid.tracker(Bulbs).rule, grid.named(var for var, _ in marks)
    owner = grid.names[want.owner] if isinstance(want.owner, int) else want.owner.number.named(grid)
    what = f"{rule.nouns if marks[1:] else rule.a_bulb} in {cells}"
    what = f"its own {rule.noun}" if owner == cells else what
    return Reason(f"{owner} would need {what}", grounds.clues, grounds.premises)


def why(grid: Grid, cell: int, value: int, failure: Failure) -> Reason:
    beams = (Reason("", witness=reason.witness) for _, reason in failure.strokes)
    return in_turn(*beams, failure.reason(f"{supposing(grid, (cell, value))}, {failure.told}"))
