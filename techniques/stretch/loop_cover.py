from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.covering import Covering, each_covered_cell
from deduce.rules.loop import OFF, ON

EXAMPLE = Example("diamonds", grid=". . . . / . s . . / . . . . / . . o .", marks="off: r1c1", finds="open: r1c1")


@technique(tier=1, needs=Covering, on=each_covered_cell, example=EXAMPLE, bookkeeping=True)
def loop_cover(grid: Grid, site: tuple[Covering, int]) -> Iterator[Deduction]:
    """Where the loop must pass through every shaded cell, a shaded cell is on it and a cell off it is unshaded.

    This is where the loop and the shading meet: mark the one as soon as you learn the other. If the rules send the
    loop through every unshaded cell instead, swap the two kinds.
    """
    rule, cell = site
    visit = rule.visits[cell]
    if grid.masks[visit] == OFF:
        because = f"the loop [misses|would miss] {grid.names[cell]}, but no {rule.noun}"
        yield Deduction([(cell, ~rule.kind)], partial(Reason, because, (), [visit]))
    elif grid.masks[visit] != ON and not grid.masks[cell] & ~rule.kind:
        because = f"the loop passes through every {rule.noun}"
        yield Deduction([(visit, ON)], partial(Reason, because, (), [(cell, rule.kind)]))
