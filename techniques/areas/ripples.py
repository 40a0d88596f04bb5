"""What follows at a glance round a pencilled area: its shore, and what that leaves the neighbours."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from deduce.core.deduction import Reason
from deduce.core.grid import Grid, view
from deduce.core.lattice import cell_set, first_of
from deduce.core.layer import Mark, bits, is_single
from deduce.core.lookahead import Stroke
from deduce.rules.areas.area import Area, Areas
from deduce.rules.shading.blocks import Block, NoBlock
from deduce.rules.shading.cells import adjective, forms, named
from deduce.rules.shading.colours import coloured, painted
from deduce.rules.shading.connected import Connected

LONGEST_RUN = 3
"""So many cells along a corridor are taken in at a glance."""


class Sea(NamedTuple):
    """What the rules ask of the colour between the areas."""

    is_connected: bool
    pools: dict[int, Block]
    """The blocks that it must not fill, by their cell sets."""


@view(lambda _: ())
def sea_round(grid: Grid, areas: Areas) -> Sea:
    board, colour = grid.board, ~areas.colour
    return Sea(
        any(rule.colour == colour and not rule.to_border for rule in board.forms_of(Connected)),
        {cell_set(block): block for rule in board.rules_of(NoBlock) if rule.kind == colour for block in rule.blocks},
    )


def would_be(grid: Grid, marks: list[Mark]) -> str:
    return f"{named(grid, (cell for cell, _ in marks))} would be {forms(grid.board, marks[0][1])[len(marks) > 1]}"


def shore(grid: Grid, areas: Areas, area: Area) -> Iterator[Stroke]:
    """The cells beside an area that would make it too large, or join it to a second clue."""
    ways = area.border & areas.free
    if area.missing:
        ways &= grid.lattice.border(areas.sure & ~area.cells)
    joined = {cell: areas.joined(cell) for cell in bits(ways)}
    if wall := [(cell, ~areas.colour) for cell, whole in joined.items() if whole.missing < 0 or _has_two(whole)]:
        yield Stroke(wall, partial(_why_shore, grid, areas, area, joined))


def _has_two(area: Area) -> bool:
    return area.seeds.bit_count() > 1


def _why_shore(grid: Grid, areas: Areas, area: Area, joined: dict[int, Area], marks: list[Mark]) -> Reason:
    if not area.missing:
        return areas.reason(grid, f"{would_be(grid, marks)} round {areas.label(area)}", area)
    wholes = [joined[cell] for cell, _ in marks]
    large = [whole for whole in wholes if not _has_two(whole)]
    aims = ["two clues apart"] * (len(large) < len(wholes))
    aims += dict.fromkeys(f"{areas.label(whole)} to its size" for whole in large)
    return Reason(
        f"{would_be(grid, marks)} to keep {' and '.join(aims)}",
        [clue for whole in large for clue in whole.clues],
        [mark for whole in wholes for mark in painted(whole.cells & areas.sure, areas.colour)],
    )


def corridor(grid: Grid, cells: int, through: int, until: int, most: int) -> list[int]:
    """The cells by which a piece must leave, for as long as it has one way on and meets nothing."""
    run: list[int] = []
    while len(run) < most and not (around := grid.lattice.border(cells) & through) & until and around:
        if not is_single(around):
            break
        run.append(around.bit_length() - 1)
        cells |= around
    return run


def _up_to(run: list[int], marks: list[Mark]) -> list[int]:
    return run[: run.index(marks[-1][0]) + 1]


def way_on(grid: Grid, areas: Areas, area: Area, most: int = 1) -> Iterator[Stroke]:
    """The cells that an unfinished area must take next."""
    lacks = area.missing if area.rule else most * (areas.one_each and not area.seeds)
    if run := corridor(grid, area.cells, areas.free, areas.sure, min(lacks, most)):

        def why(marks: list[Mark]) -> Reason:
            told = _up_to(run, marks)
            walls = areas.walls(grid.lattice.border(area.cells | cell_set(told[:-1])) & fence)
            return areas.reason(grid, f"{areas.label(area)} would have to take {grid.named(told)}", area, walls)

        fence = ~areas.free
        yield Stroke(coloured(run, areas.colour), why)


def pockets(areas: Areas, cells: int) -> Iterator[int]:
    """The pieces of the other colour that have any of these cells."""
    other = areas.lattice.everywhere ^ areas.free
    return areas.lattice.parts(areas.lattice.spread(cells & other, other))


def way_out(grid: Grid, areas: Areas, pocket: int, most: int = 1) -> Iterator[Stroke]:
    """The cells by which a pocket of the other colour must set out to join the rest."""
    rest, fence = grid.lattice.everywhere ^ areas.free ^ pocket, areas.sure
    if rest and (run := corridor(grid, pocket, ~fence, rest, most)) and sea_round(grid, areas).is_connected:

        def why(marks: list[Mark]) -> Reason:
            what = f"the {adjective(grid.board, ~areas.colour)} area at {grid.named(bits(first_of(pocket)))}"
            told = _up_to(run, marks)
            around = grid.lattice.border(pocket | cell_set(told[:-1])) & fence
            premises = painted(pocket | first_of(rest), ~areas.colour) + painted(around, areas.colour)
            return Reason(f"{what} would have to leave by {grid.named(told)}", premises=premises)

        yield Stroke(coloured(run, ~areas.colour), why)


def ripples(grid: Grid, areas: Areas, cells: int) -> list[Stroke]:
    """What some new marks force beside them. It is all read off before any is drawn, so none follows from another."""
    near = grid.lattice.spread(cells, grid.lattice.everywhere, 1)
    strokes = [stroke for area in areas.meeting(near) for stroke in way_on(grid, areas, area, LONGEST_RUN)]
    strokes += [stroke for pocket in pockets(areas, near) for stroke in way_out(grid, areas, pocket, LONGEST_RUN)]
    free, sure, threes = areas.free, areas.sure, {}
    for pool in sea_round(grid, areas).pools:
        if pool & cells and not pool & sure and (last := pool & free) and is_single(last):
            threes[last.bit_length() - 1] = pool ^ last
    if threes:
        strokes.append(Stroke(coloured(sorted(threes), areas.colour), partial(_why_no_pool, grid, areas, threes)))
    return strokes


def _why_no_pool(grid: Grid, areas: Areas, threes: dict[int, int], marks: list[Mark]) -> Reason:
    premises = [mark for cell, _ in marks for mark in painted(threes[cell], ~areas.colour)]
    return Reason(f"{would_be(grid, marks)} to avoid {'pools' if marks[1:] else 'a pool'}", premises=premises)
