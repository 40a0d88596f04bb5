from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.lookahead import whichever
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.areas.area import Areas, Sized, each_colour

from .finishing import Choice, choices, drawn

EXAMPLE = Example(
    "nurikabe", grid=". 6 . . . / . . . . . / 2 . . . . / . . 6 . . / . . . . .", finds="shaded: r2c1 r4c2"
)

MOST_WAYS = 4


@technique(tier=4, needs=Sized, on=each_colour, example=EXAMPLE, title="Ways to finish an area", cost=15)
def ways_to_finish(grid: Grid, colour: int) -> Iterator[Deduction]:
    """Try the few ways to finish a small area, and mark what those that work have in common.

    Pencil in each way with the wall round it. Drop it if that breaks a rule: the wall may fill a 2x2 block, or
    shut in a neighbour, and the area itself may cut the wall off.
    """
    for choice in choices(grid, grid.tracker(Areas, colour)):
        if len(choice.shapes) <= MOST_WAYS:
            ways = {choice.name(grid, shape): partial(drawn, grid, choice.reach, shape) for shape in choice.shapes}
            yield from whichever(grid, partial(why_short, grid, choice), "it took", ways)


def why_short(grid: Grid, choice: Choice) -> Reason:
    areas, area, *_ = choice.reach
    needs = f"[needs|would need] {counted(area.missing, 'more cell')}"
    if any(shape & areas.sure & ~area.cells for shape in choice.shapes):
        needs += ", counting those that it joins up with"
    return choice.reason(grid, f"to do so it {needs}" if choice.errand else f"{choice.subject()} {needs}")
