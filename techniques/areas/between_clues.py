from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import bits
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Area, Areas, each_area
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.shading.colours import outlined, painted

EXAMPLE = Example(
    "nurikabe",
    grid="3 . . . . / . . . 2 . / . . . . . / . . . 4 . / . 2 . . .",
    finds="shaded: r3c4",
)


@technique(tier=1, needs=OneClueEach, on=each_area, example=EXAMPLE)
def between_clues(grid: Grid, site: tuple[int, int]) -> Iterator[Deduction]:
    """A cell that touches the areas of two clues belongs to neither.

    Each area holds just one clue, and that cell would join two. At the start, look for clues that are diagonal
    neighbours or have one cell between them. Later, look wherever an area has grown towards another.
    """
    colour, head = site
    areas = grid.tracker(Areas, colour)
    if (area := areas.headed_by(head)) and area.seeds:
        ways = area.border & areas.free
        for other in areas.meeting(grid.lattice.border(ways) & ~area.cells):
            if other.seeds:
                between = ways & other.border
                yield Deduction(painted(between, ~colour), partial(why, grid, areas, area, other, between))


def why(grid: Grid, areas: Areas, area: Area, other: Area, between: int) -> Reason:
    lattice, both = grid.lattice, area.cells | other.cells
    clues = grid.named(bits(area.seeds | other.seeds))
    whole = f"the clues in {clues} must not be joined through {grid.named(bits(between), 'or')}"
    links = 0
    for cell in bits(between):
        links |= lattice.route(area.seeds, other.seeds, both | 1 << cell) & both
    because = Argument(whole, gist=f"no {areas.called} holds two clues")
    return Reason(because, (), painted(links, areas.colour), outlined(grid, area.cells, other.cells))
