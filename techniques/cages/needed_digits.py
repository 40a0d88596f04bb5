from collections.abc import Iterator, Sequence
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import Mark, bits
from deduce.core.rule import Rule
from deduce.core.technique import Example, technique
from deduce.rules.digits.groups import FullGroup
from deduce.rules.digits.houses import Distinct, Permutation, each_permutation, members
from deduce.rules.digits.sudoku import Line
from deduce.rules.numbers.total import Sum

from .sums import BLANK, KILLER, combinations_of, each_total, spelled_sums

DIAGONAL = """
name = "Diagonal Latin square"
digits = "size"
clues.digit = {}
rules = [{ rule = "distinct", in = ["row", "column", "diagonal"] }, { rule = "given", for = "digit" }]
"""

SINGLE = Example("", BLANK, "1: r1c1", "not 1: r2c2 r3c3 r4c4", declaration=DIAGONAL)
GROUP = Example("", BLANK, "not 1: r1c2 r2c1", "not 1: r3c3 r4c4", declaration=DIAGONAL)
CAGE = Example("", BLANK, "not 4: r1c3 r1c4", declaration=KILLER, drawn={"cage": "7: r1c1 r1c2"})


def irregular(rules: Sequence[Rule]) -> bool:
    """Whether some house is not a row, a column or a box, whose crossings have techniques of their own."""
    if any(isinstance(rule, Line) for rule in rules) and any(type(rule) is Distinct for rule in rules):
        return True
    return any(isinstance(rule, FullGroup | Sum) for rule in rules) and any(isinstance(r, Permutation) for r in rules)


def each_group(board: Board) -> list[Site]:
    return [group.site() for group in board.rules_of(FullGroup)]


def seeing_all(grid: Grid, places: list[int], digit: int) -> list[Mark]:
    known = members(grid, grid.board)
    peers = set.intersection(*(set(known[cell].peers) for cell in places))
    return [(cell, ~(1 << digit)) for cell in sorted(peers) if grid[cell] >> digit & 1]


def places_of(grid: Grid, cells: Sequence[int], digit: int) -> list[int]:
    return [cell for cell in cells if grid[cell] >> digit & 1]


@technique(tier=1, needs=FullGroup, on=each_group, example=SINGLE, title="Hidden single in a group")
def hidden_single_in_group(grid: Grid, group: FullGroup) -> Iterator[Deduction]:
    """A digit with one place left in a region or a diagonal goes there.

    Any group that must hold every digit works as a box does. Follow one digit at a time through its cells.
    """
    for digit in bits(group.digits):
        if len(places := places_of(grid, group.members, digit)) == 1:
            yield Deduction([(places[0], 1 << digit)], partial(why_group, grid, group, digit, places))


@technique(tier=3, needs=irregular, on=each_permutation, example=GROUP)
def common_peer(grid: Grid, house: Permutation) -> Iterator[Deduction]:
    """A cell that sees every place for a digit in a house cannot hold that digit.

    This is pointing for houses of any shape. A cell may see one place along its row and another through its cage,
    region or diagonal.
    """
    for digit in bits(house.digits):
        if len(places := places_of(grid, house.members, digit)) > 1 and (marks := seeing_all(grid, places, digit)):
            yield Deduction(marks, partial(why_group, grid, house, digit, places))


def why_group(grid: Grid, house: Permutation, digit: int, places: list[int]) -> Reason:
    premises = [(cell, ~(1 << digit)) for cell in house.members if cell not in places]
    because = f"{house.name} [can|could] have its {digit} only in {grid.named(places, 'or')}"
    return Reason(because, (), premises, house.witness)


@technique(tier=3, needs=Sum, on=each_total, example=CAGE)
def cage_needs_digit(grid: Grid, cage: Sum) -> Iterator[Deduction]:
    """A digit that is in every combination of a cage lies in the cage, so no cell that sees all its places holds it.

    List the sets that make the total, and look for a digit that they share. If it has one place, it goes there.
    """
    if (found := combinations_of(grid, cage)) and found.sets:
        empty, sets, _ = found
        for digit in sorted(set.intersection(*map(set, sets))):
            places = places_of(grid, empty, digit)
            if marks := seeing_all(grid, places, digit) if places[1:] else [(places[0], 1 << digit)]:
                yield Deduction(marks, partial(why_cage, grid, cage, sets, digit, places))


def why_cage(grid: Grid, cage: Sum, sets: list[tuple[int, ...]], digit: int, places: list[int]) -> Reason:
    needs = f"{cage.number.named(grid)} [needs|would need] {spelled_sums(sets)}"
    return cage.reason(
        f"{needs}, with the {digit} in {grid.named(places, 'or')}", [*cage.number.premises(), *cage.variables]
    )
