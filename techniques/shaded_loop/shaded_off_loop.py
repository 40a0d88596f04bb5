from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.loop.avoiding import Avoiding
from deduce.rules.loop.single import OFF, ON

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . / . . . . / . . . . / . . . .",
    rules=("loop-through-open",),
    marks="shaded: r1c1",
    finds="off: r1c1",
)


def each_cell(board: Board) -> list[Site]:
    return [site._replace(subject=(rule, site.subject)) for rule in board.rules_of(Avoiding) for site in rule.checks()]


@technique(tier=1, needs=Avoiding, on=each_cell, example=EXAMPLE, title="Shaded off the loop", bookkeeping=True)
def shaded_off_loop(grid: Grid, site: tuple[Avoiding, int]) -> Iterator[Deduction]:
    """A shaded cell is off the loop, and a cell that the loop visits is open.

    Where the loop may not enter shaded cells, each one that you shade is an obstacle, and each line that you draw
    opens its cells.
    """
    rule, cell = site
    visit, because = rule.visits[cell], f"the loop {rule.never}"
    if not grid[cell] & ~rule.colour:
        yield Deduction([(visit, OFF)], partial(Reason, because, (), [(cell, rule.colour)]))
    elif grid[visit] == ON:
        yield Deduction([(cell, ~rule.colour)], partial(Reason, because, (), [visit]))
