from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.lookahead import Failure, Stroke, look_ahead
from deduce.core.technique import Example, technique
from deduce.core.wording import chains, listed
from deduce.rules.loop.paths import Paths
from deduce.rules.loop.shade_or_loop import SHADE_OR_LOOP, Choices, choices_on
from deduce.rules.loop.single import OFF, ON, crosses
from deduce.rules.shading.cells import SHADED, is_undecided, opened

EXAMPLE = Example("yajilin", ". . . . . . / . . . . . . / . . . . . . / . . . . . ?", "open: r2c2", "line: r2c1-r1c1-r1c2")


def each_cell_and_round_it(board: Board) -> list[Site]:
    choices, lattice = Choices(board), board.lattice
    watched = [
        [*((segment, ANY) for segment, _ in ways), *(((Paths, node), ANY) for _, node in ways)]
        for ways in choices.loop.ways
    ]
    return [
        Site(cell, lattice.places[cell], [watch for near in lattice.neighbours[cell] for watch in watched[near]])
        for cell in choices.visits
    ]


@technique(tier=3, needs=SHADE_OR_LOOP, on=each_cell_and_round_it, example=EXAMPLE, lookahead=True)
def no_room_to_shade(grid: Grid, cell: int) -> Iterator[Deduction]:
    """A cell is open if shading it would force its neighbours into lines that the loop cannot have.

    The neighbours of a shaded cell are on the loop, and each loses a way. Draw the lines of those that have just two
    left, and go no further. Look for three lines at one cell, a small loop, or lines through all that an arrow needs.
    """
    masks, choices = grid.masks, choices_on(grid, None)
    if is_undecided(masks[cell]) and masks[choices.visits[cell]] != ON and (squeezed := choices.squeezed(grid, cell)):
        broken = look_ahead(grid, partial(way, grid, cell, squeezed)).failure
        if broken:
            yield Deduction(opened([cell]), lambda: why(grid, cell, broken()))


def way(grid: Grid, cell: int, squeezed: dict[int, list[tuple[int, int]]]) -> Iterator[Stroke]:
    choices = choices_on(grid, None)
    loop, visits = choices.loop, choices.visits
    beside = [near for near in grid.lattice.neighbours[cell] if near in visits]
    on = [(visits[near], ON) for near in beside]
    yield Stroke([(cell, SHADED), (visits[cell], OFF), *crosses(loop.around[cell]), *opened(beside), *on])
    for near, ways in squeezed.items():
        lines = loop.lines(segment for segment, _ in ways)
        yield Stroke([*lines, *opened(beyond for _, beyond in ways)], partial(forced, grid, near, ways))


def forced(grid: Grid, cell: int, ways: list[tuple[int, int]], _: list[Mark]) -> Reason:
    choices = choices_on(grid, None)
    because = f"the loop would have to run {listed(chains(grid.names[segment] for segment, _ in ways))}"
    return Reason(because, (), [(choices.visits[cell], ON), *choices.crosses(grid, cell)])


def why(grid: Grid, cell: int, failure: Failure) -> Reason:
    return failure.reason(f"if {grid.names[cell]} were shaded, {failure.told}")
