from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import Mark, bits
from deduce.core.lookahead import Stroke
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Areas, Sized, each_colour
from deduce.rules.areas.reach import Reach, reaches
from deduce.rules.shading.supposing import if_short, refuted

from .errands import growing
from .ripples import ripples, shore
from .shortfalls import shortfall

EXAMPLE = Example(
    "nurikabe",
    grid=". . . 7 . / . . . . . / . 5 . . . / . . . . 3 / . . . . .",
    marks="open: r1c3",
    finds="shaded: r2c2",
)

WIDE_OPEN = 300
"""With so many undecided cells, an area of unknown size reaches too far to count again after each mark."""

MOST_WORK = 150_000
"""Each cell tried means a count over the whole grid, so a large grid waits until few are left."""


@technique(tier=4, needs=Sized, on=each_colour, example=EXAMPLE, lookahead=True, cost=2000)
def crowded_out(grid: Grid, colour: int) -> Iterator[Deduction]:
    """A mark is wrong if it leaves an area too little room, or a place that no area can get to in time.

    Look round an area that is short of room, and along the routes to a stray cell or a far 2x2 block. Pencil in the
    mark with its shore and the moves that it forces right beside it, then count again.
    """
    areas = grid.tracker(Areas, colour)
    before = growing(reaches(grid, areas))
    undecided = areas.free ^ areas.sure
    if undecided.bit_count() > WIDE_OPEN and any(not reach.area.rule for reach in reaches(grid, areas)):
        return
    front = undecided & grid.lattice.with_ring(grid.lattice.everywhere ^ undecided)
    if front.bit_count() * len(grid.lattice.cells) > MOST_WORK:
        return
    for cell in bits(front):
        for mark in (cell, colour), (cell, ~colour):
            yield from tried(grid, areas, before, mark)


def tried(grid: Grid, areas: Areas, before: list[Reach], mark: Mark) -> Iterator[Deduction]:
    (cell, colour), undecided = mark, areas.free ^ areas.sure
    ending: list[Stroke] = []

    def new() -> int:
        return undecided ^ areas.free ^ areas.sure

    def follows() -> Iterator[Stroke]:
        if colour == areas.colour:
            yield from shore(grid, areas, areas.joined(cell))
        yield from ripples(grid, areas, new())
        ending[:] = shortfall(grid, areas, before, new(), most_limits=1)
        yield from ending

    # A rule that breaks sooner is some other argument.
    return refuted(grid, mark, follows, lambda failure: if_short(failure) if ending else "")
