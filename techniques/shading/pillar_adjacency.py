from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import SHADED, each_new_shade, opened, shaded, shaded_noun, undecided_in

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . / . . . . / . . . . / . . . .",
    marks="shaded: r2c2",
    finds="open: r1c2 r2c1 r2c3 r3c2",
)


@technique(tier=1, needs=Apart, on=each_new_shade, example=EXAMPLE, bookkeeping=True, title="Adjacency")
def pillar_adjacency(grid: Grid, cell: int) -> Iterator[Deduction]:
    """The four neighbours of a shaded cell are open.

    Shaded cells never share a side, so mark the neighbours as soon as you shade a cell. These marks are what
    the other techniques feed on.
    """
    if grid[cell] == SHADED and (around := undecided_in(grid, grid.lattice.neighbours[cell])):
        yield Deduction(opened(around), partial(why, grid, cell))


def why(grid: Grid, cell: int) -> Reason:
    noun = shaded_noun(grid.board)
    whole = f"the {noun} in {grid.names[cell]} [cannot|could not] share a side with another"
    return Reason(Argument(whole, gist=f"no {noun} shares a side with another"), premises=shaded([cell]))
