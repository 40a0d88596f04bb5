from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Premise, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.areas.measured import MeasuredArea
from deduce.rules.shading.colours import painted

KUROTTO = """
name = "Kurotto"
cells = ["shaded", "open"]
clues.circle = { cell = "open", shape = "circle" }
rules = [{ rule = "area", of = "shaded", for = "circle", itself = false }]
"""

LARGE = Example("", "2 . . . / . . . . / . . . .", "open: r1c2", "shaded: r1c3 r1c4", declaration=KUROTTO)
SMALL = Example("", "2 . . . / . . . . / . . . .", "shaded: r1c2", "open: r2c1", declaration=KUROTTO)


def each_area(board: Board) -> list[Site]:
    return [rule.site() for rule in board.rules_of(MeasuredArea)]


@technique(tier=2, needs=MeasuredArea, on=each_area, example=LARGE)
def over_the_limit(grid: Grid, clue: MeasuredArea) -> Iterator[Deduction]:
    """A cell cannot join a clue's area if it would bring more than the most that the clue allows.

    Count the cell, and all that it would join on. Once the clue has its most, this closes the whole area in.
    """
    sure, high = clue.sure(grid), clue.number.bounds(grid)[1]
    too_much = {
        cell: area
        for cell in bits(clue.border(clue.spread(sure)) & ~clue.barred(grid))
        if clue.size(area := clue.spread(sure | 1 << cell)) > high
    }
    if too_much and clue.size(clue.spread(sure)) == high:
        yield Deduction([(cell, ~clue.colour) for cell in too_much], partial(why_full, grid, clue))
    else:
        for cell, area in too_much.items():
            yield Deduction([(cell, ~clue.colour)], partial(why_over, grid, clue, cell, area))


def why_full(grid: Grid, clue: MeasuredArea) -> Reason:
    because = f"{clue.number.named(grid)} [has|would have] all the cells that it can take"
    return clue.reason(because, [*clue.number.premises(), *clue.floor(grid)[1]])


def why_over(grid: Grid, clue: MeasuredArea, cell: int, area: int) -> Reason:
    because = f"joining {grid.names[cell]} would bring {clue.number.named(grid)} to {clue.size(area)}"
    return clue.reason(because, [*clue.number.premises(), *painted(area & clue.sure(grid), clue.colour)])


@technique(tier=2, needs=MeasuredArea, on=each_area, example=SMALL)
def way_to_enough(grid: Grid, clue: MeasuredArea) -> Iterator[Deduction]:
    """A cell joins a clue's area if, without it, the area has room for less than the least that the clue needs.

    Look for an area with one way out, or whose other ways out lead only to small pockets.
    """
    sure, barred, low = clue.sure(grid), clue.barred(grid), clue.number.bounds(grid)[0]
    area = clue.spread(sure)
    if clue.size(area) < low:
        for cell in bits((clue.border(area) | 1 << clue.cell & ~area) & ~barred):
            if clue.size(room := clue.spread(grid.lattice.everywhere & ~barred & ~(1 << cell))) < low:
                fence = painted(clue.border(room) & barred, ~clue.colour)
                yield Deduction([(cell, clue.colour)], partial(why_needed, grid, clue, cell, clue.size(room), [*fence]))


def why_needed(grid: Grid, clue: MeasuredArea, cell: int, size: int, fence: list[Premise]) -> Reason:
    because = f"without {grid.names[cell]}, {clue.number.named(grid)} would have room for {counted(size, 'cell')}"
    return clue.reason(because, [*clue.number.premises(), *fence])
