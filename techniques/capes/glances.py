"""What a few pencilled cells decide at a glance among capes, by one rule each."""

from collections.abc import Iterable, Iterator

from deduce.core.deduction import Reason
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.lookahead import Stroke
from deduce.core.wording import listed
from deduce.rules.shading.blocks import blocks_at
from deduce.rules.shading.capes import Capes
from deduce.rules.shading.cells import forms, named
from deduce.rules.shading.colours import coloured

from .passages import Passages, blocks_forbidden


def told(grid: Grid, marks: list[Mark]) -> str:
    """ "r1c2 and r1c3 would be open and r1c4 shaded"."""
    clauses: list[str] = []
    for colour in dict.fromkeys(colour for _, colour in marks):
        cells = sorted(cell for cell, value in marks if value == colour)
        state = forms(grid.board, colour)[len(cells) > 1]
        clauses.append(f"{named(grid, cells)} {'' if clauses else 'would be '}{state}")
    return listed(clauses)


def _stroke(grid: Grid, cells: Iterable[int], colour: int, purpose: str, premises: list[Mark]) -> Iterator[Stroke]:
    if marks := [(cell, colour) for cell in cells if grid.masks[cell] & colour and grid.masks[cell] & ~colour]:
        yield Stroke(marks, lambda used: Reason(f"{told(grid, used)} {purpose}", (), premises))


def at_cell(grid: Grid, rule: Capes, cell: int) -> Iterator[Stroke]:
    """What a cell's count of neighbours decides."""
    mask, colour = grid.masks[cell], rule.colour
    if not mask & colour:
        return
    if cell in rule.cells:
        exits, taken = rule.exits(grid, cell), rule.taken(grid, cell)
        if taken:
            yield from _stroke(grid, exits, ~colour, f"beside {rule.label(cell)}", [(taken[0], colour)])
        elif len(exits) == 1:
            yield from _stroke(grid, exits, colour, f"to reach {rule.label(cell)}", rule.closed(grid, cell))
    elif not (through := Passages(grid, rule, cell)).pairs:
        yield from _stroke(grid, [cell], ~colour, "as a dead end", through.premises())
    elif not mask & ~colour and (needed := through.needed()):
        purpose = f"to lead on from {grid.names[cell]}"
        yield from _stroke(grid, needed, colour, purpose, [(cell, colour), *through.premises()])


def at_a_glance(grid: Grid, rule: Capes, cells: list[int]) -> list[Stroke]:
    """None of the strokes builds on another."""
    near = sorted({other for cell in cells for other in (cell, *rule.neighbours[cell])})
    strokes = [stroke for cell in near for stroke in at_cell(grid, rule, cell)]
    for block in sorted({block for cell in cells for block in blocks_at(grid.lattice)[cell]}):
        for kind in blocks_forbidden(grid, None):
            if len(alike := kind.alike(grid, block)) == 3:
                strokes += _stroke(grid, block, ~kind.kind, "to avoid a 2x2 block", coloured(alike, kind.kind))
    return strokes
