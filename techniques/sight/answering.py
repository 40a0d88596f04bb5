"""How the clues that see a cell answer a mark in it, where both colours are connected."""

from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.lookahead import Stroke
from deduce.rules.shading.blocks import Block, block_label, blocks_at
from deduce.rules.shading.cells import SHADED, is_undecided, named, opened, shaded_in, undecided_in
from deduce.rules.shading.supposing import refuted
from deduce.rules.sight.arms import Arm, Outlook, blocked, seen
from deduce.rules.sight.sight import Outlooks, Sight, outlook


def badly_answered(grid: Grid, colour: int) -> Iterator[Deduction]:
    """The cells that cannot have a colour."""
    for cell in undecided_in(grid, grid.lattice.cells):
        if clues := grid.tracker(Outlooks).reaching(cell):
            yield from refuted(grid, (cell, colour), partial(_answers, grid, clues))


def _answers(grid: Grid, clues: list[Sight]) -> Iterator[Stroke]:
    for clue in clues:
        sees = outlook(grid, clue)
        if opens := [mark for arm in sees.arms for mark in arm.reaching(arm.longest - sees.spare)]:
            yield Stroke(opens, partial(_why_seen, grid, clue, sees))
            yield from _checkerboards(grid, opens)
            sees = outlook(grid, clue)
        full = [arm for arm in sees.arms if not arm.is_closed and arm.gain > sees.missing]
        if caps := [mark for arm in full for mark in arm.capped(arm.shortest)]:
            yield Stroke(caps, partial(_why_capped, grid, clue, sees))
            yield from _checkerboards(grid, caps)


def _arms_with(sees: Outlook, cells: list[int]) -> list[Arm]:
    return [arm for arm in sees.arms if any(cell in arm.cells for cell in cells)]


def _why_seen(grid: Grid, clue: Sight, sees: Outlook, marks: list[Mark]) -> Reason:
    cells = sorted(cell for cell, _ in marks)
    premises = blocked(other for arm in _arms_with(sees, cells) for other in sees.others(arm))
    return Reason(f"{clue.label} would have to see {named(grid, cells)}", clue.clues, premises)


def _why_capped(grid: Grid, clue: Sight, sees: Outlook, marks: list[Mark]) -> Reason:
    cells, premises = sorted(cell for cell, _ in marks), seen(sees.arms)
    if not sees.missing:
        return Reason(f"{clue.label} would be complete with {shaded_in(grid, cells)}", clue.clues, premises)
    premises += opened(cell for arm in _arms_with(sees, cells) for cell in arm.behind(arm.shortest))
    return Reason(f"{clue.label} would need {shaded_in(grid, cells)} not to overreach", clue.clues, premises)


def _checkerboards(grid: Grid, marks: list[Mark]) -> Iterator[Stroke]:
    for block in (block for cell, _ in marks for block in blocks_at(grid.lattice)[cell]):
        a, b, c, d = masks = [grid[cell] for cell in block]
        if a & SHADED == d & SHADED != b & SHADED == c & SHADED and not any(map(is_undecided, masks)):
            yield Stroke([], partial(_why_chequered, grid, block))


def _why_chequered(grid: Grid, block: Block, _: list[Mark]) -> Reason:
    premises = [(cell, SHADED if grid[cell] == SHADED else ~SHADED) for cell in block]
    witness = [grid.names[cell] for cell in block]
    return Reason(f"{block_label(grid, block)} would be a checkerboard", (), premises, {"area": witness})
