from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.apart import Apart
from deduce.rules.shading import SHADED, opened, shaded_noun
from deduce.rules.sight import Sight, each_sight, outlook
from deduce.rules.ways import cases, choices, grounds, ways

EXAMPLE = Example(
    "kurodoko",
    grid="4 . . . . . / . . . . . . / . . . . . . / . . . . . . / . . . . . .",
    marks="open: r3c1 r4c1; shaded: r5c1",
    finds="open: r2c2",
)


@technique(tier=4, needs=(Sight, Apart), on=each_sight, example=EXAMPLE)
def common_neighbour(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A cell is open if every way to complete a clue sees it or shades a cell next to it.

    You may not know how a clue will be completed, and yet know that one of two cells is shaded. A cell that touches
    both is open whichever it is.
    """
    for (cell, mask), left in cases(outlook(grid, clue), grid.lattice):
        if mask == SHADED and not left:
            yield Deduction(opened([cell]), partial(why, grid, clue, cell))


def why(grid: Grid, clue: Sight, cell: int) -> Reason:
    view = outlook(grid, clue)
    every = [list(zip(view.arms, lengths, strict=True)) for lengths in ways(view)]
    caps = {cap for way in every for arm, length in way if cell not in arm.cells[:length] for cap in arm.cap(length)}
    beside = (
        shaded_noun(grid.board)
        + " beside it, in "
        + listed((grid.names[other] for other in grid.lattice.neighbours[cell] if other in caps), "or")
    )
    sees = any(cell in arm.cells[:length] for way in every for arm, length in way)
    name = grid.names[cell]
    return Reason(
        f"{clue.label} [can|could] see {choices(view)}. Every way to make the {clue.number - 1} that it needs "
        + (
            f"either sees {name} or puts a {beside}"
            if sees
            else f"puts a {beside.replace('beside it', 'beside ' + name)}"
        ),
        clue.clues,
        grounds(view),
    )
