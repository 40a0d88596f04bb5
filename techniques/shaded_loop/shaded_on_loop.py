from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.loop.covering import Covering, ThroughShaded

EXAMPLE = Example("diamonds", grid=". . . . / . s . . / . . . . / . . o .", marks="off: r1c1", finds="open: r1c1")


@technique(
    tier=1,
    needs=any_form(ThroughShaded),
    on=ThroughShaded.each_cell,
    example=EXAMPLE,
    title="Shaded on the loop",
    bookkeeping=True,
)
def shaded_on_loop(grid: Grid, site: tuple[Covering, int]) -> Iterator[Deduction]:
    """A shaded cell is on the loop, and a cell that the loop misses is unshaded.

    This is where the loop and the shading meet, so mark the one as soon as you learn the other. It does not work
    backwards: a cell on the loop may be shaded or not.
    """
    return site[0].follow(grid, site[1])
