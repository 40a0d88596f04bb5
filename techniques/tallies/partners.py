from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.shading.cells import is_undecided
from deduce.rules.shading.colours import coloured
from deduce.rules.shading.paired import Matching, Paired

MOST = 6
"""The most pairs in one argument."""

TENTS = """
name = "Tents"
cells = ["a tent", "empty"]
clues.tree = { prefix = "T", cell = "empty" }
rules = [{ rule = "pair", of = "tent", for = "tree" }]
"""

SPARE = Example("", ". T . / . . . / . . T", "empty: r1c3", "tent: r1c1", declaration=TENTS)
NEEDED = Example("", "T . T / . . . / . . .", "tent: r1c2 r2c3", "empty: r2c1", declaration=TENTS)


def each_pairing(board: Board) -> list[Site]:
    return [site for rule in board.rules_of(Paired) for site in rule.checks()]


@technique(tier=1, needs=Paired, on=each_pairing, example=SPARE)
def no_partner(grid: Grid, rule: Paired) -> Iterator[Deduction]:
    """A cell is ruled out if no clue beside it is free to pair with it.

    In Tents, start with the cells that are beside no tree. A tree is spoken for once a tent has no other tree.
    """
    free = [cell for cell in rule.others if is_undecided(grid[cell])]
    if alone := [cell for cell in free if not rule.beside[cell]]:
        because = f"every {rule.nouns[0]} is beside its own {rule.called}"
        yield Deduction(coloured(alone, ~rule.colour), partial(Reason, because))
    settled = Matching(rule.beside.__getitem__)
    settled.add_all(rule.sure(grid))
    for cell in free:
        if 1 < len(crowd := Matching(settled.options, settled.owners).add(cell)) <= MOST:
            yield Deduction([(cell, ~rule.colour)], partial(rule.anchors_left, grid, crowd))


@technique(tier=2, needs=Paired, on=each_pairing, example=NEEDED)
def own_partner(grid: Grid, rule: Paired) -> Iterator[Deduction]:
    """When some clues have only as many places for partners as there are clues, every place is taken.

    In Tents, look first for a tree with one free neighbour, then for two trees that have just two between them.
    """
    settled = Matching(partial(rule.options, grid))
    settled.add_all(rule.anchors)
    for cell, anchor in settled.owners.items():
        if is_undecided(grid[cell]):
            wanting = Matching(partial(rule.options, grid, but=cell), settled.owners).add(anchor)
            if 0 < len(wanting) <= MOST:
                places = sorted({place for other in wanting for place in rule.options(grid, other)})
                yield Deduction(coloured(places, rule.colour), partial(rule.places_left, grid, wanting))
