from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.loop.paths import LINE
from deduce.rules.loop.shade_or_loop import shade_or_loop
from deduce.rules.numbers.count import Count
from deduce.rules.shading.cells import OPEN

from .packed_arrow import NEEDS, each_line_and_its_sides
from .packing import Packing, stretch_of

MOST = 3
"""Cells to choose from."""

EXAMPLE = Example(
    "yajilin",
    ". . . . . . / . . . . 1< . / . . . . . . / . . . . . . / . . . . . .",
    "line: r1c2-r1c3",
    "open: r2c1 r2c4",
)


@technique(tier=3, needs=NEEDS, on=each_line_and_its_sides, example=EXAMPLE, lookahead=True)
def either_cell(grid: Grid, subject: tuple[Count, list[Count]]) -> Iterator[Deduction]:
    """When an arrow's shaded cell has two or three places, what each of them would force holds.

    Shade each in turn, and see which of its neighbours is left with just two ways. Most often the places are a domino
    one cell from an edge, and the loop runs along the edge beside it whichever is shaded.
    """
    arrow, others = subject
    for other in (None, *others):
        if (stretch := stretch_of(grid, arrow, other)) and len(stretch.cells) <= MOST * stretch.need:
            packing = Packing(grid, stretch)
            for slot in [stretch.cells] if stretch.need == 1 else packing.slots:
                if len(slot) < 2:
                    continue
                first, *rest = cases = [forced_by(grid, cell) for cell in slot]
                shared = [mark for mark in first if grid[mark[0]] & ~mark[1] and all(mark in case for case in rest)]
                if shared:
                    yield Deduction(shared, partial(why, grid, packing, slot, cases, shared))


def forced_by(grid: Grid, cell: int) -> dict[Mark, int | None]:
    """What shading a cell forces at a glance, each with the neighbour whose last two ways force it, if any."""
    rule = shade_or_loop(grid, None)
    found: dict[Mark, int | None] = {}
    for near, ways in rule.squeezed(grid, cell).items():
        for segment, beyond in ways:
            found |= dict.fromkeys([(segment, LINE), (beyond, OPEN)], near)
    return found | {(near, OPEN): None for near in grid.lattice.neighbours[cell]}


def why(
    grid: Grid, packing: Packing, slot: list[int], cases: list[dict[Mark, int | None]], shared: list[Mark]
) -> Reason:
    clauses, squeezed = [], []
    for cell, case in zip(slot, cases, strict=True):
        own = sorted({near for mark in shared if (near := case[mark]) is not None})
        effects = [f"leave {grid.named(own)} just two ways to use"] if own else []
        if beside := [mark[0] for mark in shared if case[mark] is None]:
            effects.append(f"open {grid.named(beside)}")
        clauses.append(f"shading {grid.names[cell]} would {listed(effects)}")
        squeezed += own
    because = Argument(", and ".join([", ".join(clauses[:-1]), clauses[-1]]), lookahead=True)
    start = packing.why() if packing.stretch.need > 1 else packing.stretch.reason(grid)
    return in_turn(start, Reason(because, (), shade_or_loop(grid, None).crosses(grid, *squeezed)))
