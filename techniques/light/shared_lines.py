from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.light.lighting import BULB, EMPTY, Bulbs, Lighting, extremes
from deduce.rules.numbers.count import Count
from deduce.rules.shading.colours import painted

from .wants import Want, each_run_and_number, wants_near, wants_of

EXAMPLE = Example("akari", ". . . . . . / . 3 . . . . / . . . . 3 . / . . . . . .", "bulb: r1c2 r2c1 r3c6 r4c5")


@technique(tier=3, needs=Lighting, on=each_run_and_number, example=EXAMPLE)
def shared_lines(grid: Grid, subject: int | Count) -> Iterator[Deduction]:
    """When two numbers or dark cells draw on the same lines, each line can serve only one of them.

    Add what the two need. A line with cells of both gives one bulb at most, and so does each other cell. If that is
    only just enough, the other cells are all bulbs, and the rest of each line is empty.
    """
    bulbs = grid.tracker(Bulbs)
    for want in wants_of(grid, subject):
        runs = dict.fromkeys(run for cell in bits(want.cells) for run in bulbs.rule.runs_at[cell])
        seen = 0
        for run in runs:
            seen |= run
        for other in wants_near(grid, seen & bulbs.free & ~want.cells):
            if other.cells & want.cells:
                continue
            alone, lines = want.cells | other.cells, {}
            for run in runs:
                if run & alone & want.cells and run & alone & other.cells:
                    lines[run] = run & alone
                    alone &= ~run
            if lines and len(lines) + alone.bit_count() == want.need + other.need:
                rest = [mark for run, own in lines.items() for mark in painted(run & bulbs.free & ~own, EMPTY)]
                if marks := painted(alone, BULB) + rest:
                    yield Deduction(marks, partial(why, grid, want, other, [*lines.values()]))


def why(grid: Grid, want: Want, other: Want, lines: list[int]) -> Reason:
    groups = listed("/".join(grid.names[cell] for cell in bits(line)) for line in lines)
    limit = (
        f"the lines {groups} [hold|would hold] one each" if lines[1:] else f"the line {groups} [holds|would hold] one"
    )
    only = f"that [makes|would make] {want.need + other.need}, and {limit} at most"
    sight = [[grid.names[end] for end in extremes(line)] for line in lines]
    return in_turn(want.reason(grid), other.reason(grid), Reason(only))._replace(witness={"sight": sight})
