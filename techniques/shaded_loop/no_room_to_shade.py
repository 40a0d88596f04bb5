from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.lookahead import Failure, Stroke
from deduce.core.technique import Example, technique
from deduce.core.wording import chains, listed
from deduce.rules.loop.paths import Paths
from deduce.rules.loop.shade_or_loop import ShadeOrLoop, shade_or_loop
from deduce.rules.loop.single import crosses
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import SHADED, is_undecided, opened
from deduce.rules.shading.supposing import refuted

EXAMPLE = Example(
    "yajilin",
    grid=". . . . . . / . . . . . . / . . . . . . / . . . . . . / . . . . . ?",
    marks="shaded: r2c2; cross: r1c2-r2c2-r2c1 r2c3-r2c2-r3c2; line: r3c1-r2c1-r1c1-r1c2-r1c3",
    finds="open: r2c4",
)


def each_cell_and_round_it(board: Board) -> list[Site]:
    rule, lattice = board.rule(ShadeOrLoop), board.lattice
    watched = [
        [*((segment, ANY) for segment, _ in ways), *(((Paths, node), ANY) for _, node in ways)]
        for ways in rule.loop.ways
    ]
    return [
        Site(
            cell, lattice.places[cell], [*{watch: None for near in lattice.neighbours[cell] for watch in watched[near]}]
        )
        for cell in rule.cells
    ]


@technique(tier=3, needs=(ShadeOrLoop, Apart), on=each_cell_and_round_it, example=EXAMPLE, lookahead=True)
def no_room_to_shade(grid: Grid, cell: int) -> Iterator[Deduction]:
    """A cell is open if shading it would force its neighbours into lines that the loop cannot have.

    The neighbours of a shaded cell are on the loop, and each loses a way. Draw the lines of those that have just two
    left, and go no further. Look for three lines at one cell, a small loop, or lines through all that an arrow needs.
    """
    if is_undecided(grid.masks[cell]) and (squeezed := shade_or_loop(grid, None).squeezed(grid, cell)):
        yield from refuted(grid, (cell, SHADED), partial(way, grid, cell, squeezed), told)


def way(grid: Grid, cell: int, squeezed: dict[int, list[tuple[int, int]]]) -> Iterator[Stroke]:
    loop = shade_or_loop(grid, None).loop
    yield Stroke([*crosses(loop.around[cell]), *opened(grid.lattice.neighbours[cell])])
    for near, ways in squeezed.items():
        segments = [segment for segment, _ in ways]
        yield Stroke(loop.lines(segments), partial(forced, grid, near, segments))


def forced(grid: Grid, cell: int, segments: list[int], _: list[Mark]) -> Reason:
    stretch = listed(chains(grid.names[segment] for segment in segments))
    return Reason(stretch, (), [*opened([cell]), *shade_or_loop(grid, None).crosses(grid, cell)])


def told(failure: Failure) -> str:
    stretches = listed(reason.because for _, reason in failure.strokes if reason.because)
    return f"the lines beside it could only be {stretches}, and " * bool(stretches) + failure.end.because
