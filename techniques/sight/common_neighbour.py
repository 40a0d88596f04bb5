from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import SHADED, opened, shaded_noun
from deduce.rules.sight.sight import Sight, each_sight, outlook
from deduce.rules.sight.ways import caps_beside, cases, choices, grounds, ways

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
    view, name = outlook(grid, clue), grid.names[cell]
    is_seen = any(cell in arm.cells[: lengths[arm.heading]] for lengths in ways(view) for arm in view.arms)
    outcomes = [f"sees {name}"] if is_seen else []
    if places := grid.named(caps_beside(view, cell, grid.lattice), "or"):
        outcomes.append(f"puts a {shaded_noun(grid.board)} in {places}, next to {'it' if is_seen else name}")
    return Reason(
        f"{clue.label} needs {counted(clue.number - 1, 'cell')} besides itself, and [can|could] see {choices(view)}. "
        f"Every way to make {clue.number - 1} {' or '.join(outcomes)}",
        clue.clues,
        grounds(view),
        clue.lines(grid, view.furthest()),
    )
