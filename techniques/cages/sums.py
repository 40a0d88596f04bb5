"""What the techniques for sums share."""

from collections.abc import Sequence
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.deduction import Site
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL, Mark, bits
from deduce.core.wording import listed
from deduce.rules.digits.houses import Distinct, lowest, members
from deduce.rules.numbers.total import Sum
from deduce.rules.shading.cells import SHADED

KILLER = """
name = "Killer Sudoku"
digits = "size"
clues.digit = {}
clues.cage = { at = "cage" }
rules = [
  { rule = "distinct", in = ["row", "column", "box"] },
  { rule = "given", for = "digit" },
  { rule = "distinct", for = "cage" },
  { rule = "sum", for = "cage" },
]
"""
BLANK = ". . . . / . . . . / . . . . / . . . ."

FEW = 3
"""Up to this many cells, a solver tries the digits in each order."""
MOST_SETS = 500
MOST_LISTED = 6


def is_cage(rule: Sum) -> bool:
    """Whether it is a plain total of different digits, with none of its cells shaded."""
    own, houses = set(rule.variables), rule.board.rules_of(Distinct)
    return is_plain(rule) and any(own.issubset(house.members) and not house.not_digits for house in houses)


def is_plain(rule: Sum) -> bool:
    number = rule.number
    return number.at_least and number.at_most and not number.letters and not number.when


def each_total(board: Board) -> list[Site]:
    return [rule.site() for rule in board.rules_of(Sum) if rule.number.at_least and rule.number.at_most]


class Combinations(NamedTuple):
    """The sets of digits that the empty cells of a sum can hold."""

    empty: list[int]
    sets: list[tuple[int, ...]]
    totals: dict[int, int]
    """What is left for those cells, for each reading of the number that some set makes."""


def combinations_of(grid: Grid, rule: Sum) -> Combinations | None:
    """None if the number may be false, a cell may be shaded, or there are too many sets to try."""
    empty, placed = remainder(grid, rule.variables, 0)
    if len(empty) < 2 or not rule.number.is_true(grid) or any(grid[cell] & SHADED for cell in empty):
        return None
    known = members(grid, grid.board)
    if not all(cell in known for cell in empty):
        return None
    if len(empty) > FEW and not all(other in known[one].peers for one, other in combinations(empty, 2)):
        return None
    found = Combinations(empty, [], {})
    for value in sorted(rule.number.values(grid)):
        if (sets := digit_sets(grid, empty, value + placed)) is None:
            return None
        if sets:
            found.sets.extend(sets)
            found.totals[value] = value + placed
        if rule.number.letters and len(found.sets) > MOST_LISTED:
            return None
    return found


def remainder(grid: Grid, cells: Sequence[int], total: int) -> tuple[list[int], int]:
    """The cells with no digit yet, and what they must add up to."""
    placed = sum(lowest(grid[cell]) for cell in cells if not grid[cell] & PENCIL)
    return [cell for cell in cells if grid[cell] & PENCIL], total - placed


def fillings(grid: Grid, cells: Sequence[int], total: int) -> list[tuple[int, ...]]:
    """The ways for a few cells to make a total from their candidates, with no digit twice in a house."""
    known = members(grid, grid.board)
    pairs = [(a, b) for a, b in combinations(range(len(cells)), 2) if cells[b] in known[cells[a]].peers]
    ways = product(*(bits(grid[cell] & ~PENCIL) for cell in cells))
    return [way for way in ways if sum(way) == total and all(way[a] != way[b] for a, b in pairs)]


def kept(cells: Sequence[int], ways: Sequence[tuple[int, ...]]) -> list[Mark]:
    return [(cell, sum({1 << way[at] for way in ways})) for at, cell in enumerate(cells)]


def digit_sets(grid: Grid, cells: Sequence[int], total: int) -> list[tuple[int, ...]] | None:
    """The sets that make a total and suit the cells, or None if there are too many. Past a few, none has a repeat."""
    digits = sorted({digit for cell in cells for digit in bits(grid[cell] & ~PENCIL)})
    if comb(len(digits), len(cells)) > MOST_SETS:
        return None
    if len(cells) <= FEW:
        return sorted({tuple(sorted(way)) for way in fillings(grid, cells, total)})
    sets = (chosen for chosen in combinations(digits, len(cells)) if sum(chosen) == total)
    return [chosen for chosen in sets if all(any(grid[cell] >> digit & 1 for digit in chosen) for cell in cells)]


def spelled_sums(sets: Sequence[tuple[int, ...]]) -> str:
    return listed(("+".join(map(str, chosen)) for chosen in sets), "or")
