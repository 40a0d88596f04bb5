from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.loop.covering import Covering, ThroughOpen

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . / . . . . / . . . . / . . . .",
    rules=("loop-through-open",),
    marks="off: r1c1",
    finds="shaded: r1c1",
)


@technique(
    tier=1,
    needs=any_form(ThroughOpen),
    on=ThroughOpen.each_cell,
    example=EXAMPLE,
    title="Open on the loop",
    bookkeeping=True,
)
def open_on_loop(grid: Grid, site: tuple[Covering, int]) -> Iterator[Deduction]:
    """An open cell is on the loop, and a cell that the loop misses is shaded.

    Where the loop must pass through every open cell, the loop and the shading meet here. Mark the one as soon as
    you learn the other.
    """
    return site[0].follow(grid, site[1])
