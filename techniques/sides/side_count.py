from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.loop.paths import CROSS, LINE
from deduce.rules.loop.single import (
    UNKNOWN,
    crosses,
    marked,
    undecided,
)
from deduce.rules.sides.side_count import Sides, each_number

EXAMPLE = Example(
    "slitherlink",
    grid=". . . . / . 2 . . / . . . . / . . . .",
    marks="cross: r3c2-r2c2-r2c3",
    finds="line: r3c2-r3c3-r2c3",
)


@technique(tier=1, needs=Sides, on=each_number, example=EXAMPLE)
def side_count(grid: Grid, clue: Sides) -> Iterator[Deduction]:
    """A number with all its lines takes no more, and one with just enough sides left takes them all.

    Begin with the 0s, whose four sides are crossed out. After that, look again at a number whenever one of its
    sides is marked: count its lines, then count the sides that are not crossed out.
    """
    masks = grid.masks
    top, right, bottom, left = clue.sides
    four = masks[top], masks[right], masks[bottom], masks[left]
    if UNKNOWN not in four:
        return
    if four.count(LINE) == clue.number:
        yield Deduction(crosses(undecided(masks, clue.sides)), partial(full, grid, clue))
    elif four.count(CROSS) == 4 - clue.number:
        yield Deduction(clue.loop.lines(undecided(masks, clue.sides)), partial(short, grid, clue))


def full(grid: Grid, clue: Sides) -> Reason:
    has = ("takes no line", "[has|would have] its line", "[has|would have] both its lines")
    because = has[clue.number] if clue.number < 3 else "[has|would have] its 3 lines"
    return Reason(f"{clue.label} {because}", clue.clues, marked(grid.masks, clue.sides, LINE))


def short(grid: Grid, clue: Sides) -> Reason:
    because = f"{clue.label} [has|would have] only {counted(clue.number, 'side')} to use"
    return Reason(because, clue.clues, marked(grid.masks, clue.sides, CROSS))
