from collections.abc import Iterator
from functools import partial
from itertools import chain

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.lattice import first_of
from deduce.core.layer import bits
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.areas.area import Areas, each_colour
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.areas.reach import Reach, beyond_all, clue_reaches
from deduce.rules.shading.cells import named
from deduce.rules.shading.colours import outlined, painted

from .findings import Finding, plainly

EXAMPLE = Example(
    "nurikabe",
    grid=". . . . 2 / . . . . . / . . . . . / . 4 . . . / . . . 4 .",
    finds="shaded: r1c1",
)

MOST_TOGETHER = 8


@technique(tier=2, needs=OneClueEach, on=each_colour, example=EXAMPLE)
def unreachable_cell(grid: Grid, colour: int) -> Iterator[Deduction]:
    """A cell that no clue's area can get to has the other colour.

    Every area holds a clue. From each one, count out the cells that it still lacks, going round walls and keeping
    clear of the other clues' areas. The cells that none of them gets to are in no area.
    """
    areas = grid.tracker(Areas, colour)
    return plainly(out_of_reach(grid, areas, clue_reaches(grid, areas)))


def out_of_reach(grid: Grid, areas: Areas, every: list[Reach]) -> Iterator[Finding]:
    if areas.one_each:
        unreached = areas.free
        for reach in every:
            unreached &= ~reach.cells
        # The cells that are lost to one limit are told together, however they lie.
        lost = [grid.lattice.spread(limit.cells & unreached, unreached) for reach in every for limit in reach.limits]
        together = [cells for cells in lost if 0 < cells.bit_count() <= MOST_TOGETHER]
        for part in dict.fromkeys(chain(together, grid.lattice.parts(unreached))):
            # Where an area that lacks a clue is out of reach, that alone is the contradiction.
            part = first_of(part & areas.sure) or part
            yield Finding(painted(part, ~areas.colour), partial(why, grid, areas, every, part))


def why(grid: Grid, areas: Areas, every: list[Reach], part: int) -> list[Reason]:
    cells, around = named(grid, bits(part), "or") if part.bit_count() < 4 else "these cells", grid.lattice.border(part)
    gist = f"no {areas.called} [can|could] get there"
    if not around & areas.free:
        because = Argument(f"no clue [is|would be] walled in with {cells}", gist=gist)
        return [Reason(because, (), areas.walls(around), outlined(grid, part))]
    *short, last = beyond_all(grid, every, "", part)
    which = "other" if any(reason.because for reason in short) else "clue's"
    because = Argument(f"no {which} {areas.called} [can|could] stretch as far as {cells}", gist=gist)
    return [*short, last._replace(because=because)]
