from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY, PENCIL, bits
from deduce.core.technique import Example, technique
from deduce.core.trace import Witness
from deduce.rules.digits.houses import Permutation
from deduce.rules.numbers.total import Sum

from .sums import BLANK, FEW, KILLER, fillings, is_plain, kept, remainder

MOST_LINES = 4
MOST_LEFT_OVER = 6

EXAMPLE = Example("", BLANK, "4: r2c2", declaration=KILLER, drawn={"cage": "6: r1c1 r1c2 r2c1"})


class Balance(NamedTuple):
    """The cells by which some cages differ from some whole houses."""

    houses: str
    whole: int
    cages: list[Sum]
    cells: list[int]
    area: list[str]

    @property
    def caged(self) -> int:
        return sum(cage.number.value for cage in self.cages)


def each_balance(board: Board) -> Iterator[Site]:
    houses = [house for house in board.rules_of(Permutation) if board.layers[house.members[0]] is board.layers[0]]
    bands = [(house.name, [house]) for house in houses]
    for word in ("row", "column"):
        lines = [house for house in houses if house.name.startswith(word)]
        for size in range(2, MOST_LINES + 1):
            bands += [
                (f"{word}s {at + 1} to {at + size}", lines[at : at + size]) for at in range(len(lines) - size + 1)
            ]
    housed = {cell for house in houses for cell in house.members}
    cages: list[Sum] = []
    taken: set[int] = set()
    for rule in board.rules_of(Sum):
        if is_plain(rule) and rule.clues and taken.isdisjoint(rule.variables) and housed.issuperset(rule.variables):
            cages.append(rule)
            taken.update(rule.variables)
    for name, band in bands:
        area = {cell for house in band for cell in house.members}
        if len(area) < sum(len(house.members) for house in band):
            continue
        whole = sum(sum(bits(house.digits)) for house in band)
        inside = [cage for cage in cages if area.issuperset(cage.variables)]
        crossing = [cage for cage in cages if not area.isdisjoint(cage.variables)] if area <= taken else []
        for chosen in (inside, crossing):
            cells = sorted(area.symmetric_difference(cell for cage in chosen for cell in cage.variables))
            if chosen and 0 < len(cells) <= MOST_LEFT_OVER:
                balance = Balance(name, whole, chosen, cells, [board.names[cell] for cell in sorted(area)])
                yield Site(balance, board.places[cells[0]], [(cell, ANY) for cell in cells])


@technique(tier=3, needs=(Sum, Permutation), on=each_balance, example=EXAMPLE, title="Rule of 45")
def rule_of_45(grid: Grid, balance: Balance) -> Iterator[Deduction]:
    """A full house adds up to 45, so the cells by which its cages fall short or stick out make up the difference.

    Look for a row, a column, a box or a band of lines that cages fill nearly exactly. With the digits 1 to 6 the
    total is 21, and with 1 to 4 it is 10.
    """
    empty, left = remainder(grid, balance.cells, abs(balance.whole - balance.caged))
    if 0 < len(empty) <= FEW:
        ways = fillings(grid, empty, left)
        yield Deduction(kept(empty, ways) if ways else [], partial(why, grid, balance, len(empty) == 1 and bool(ways)))


def why(grid: Grid, balance: Balance, placed_only: bool) -> Reason:
    houses, whole, cages, cells, area = balance
    verb = "cover" if balance.caged > whole else "lie within"
    them = "them" if houses.startswith(("rows", "columns")) else "it"
    totals = " + ".join(str(cage.number.value) for cage in cages) + f" = {balance.caged}" * (len(cages) > 1)
    because = (
        f"the digits of {houses} add up to {whole} and the sums that {verb} {them} to {totals}, "
        f"which leaves {abs(whole - balance.caged)} for {grid.named(cells)}"
    )
    premises = [cell for cell in cells if not (placed_only and grid[cell] & PENCIL)]
    witness: Witness = {"area": area, "other": [grid.names[cell] for cell in cells]}
    return Reason(because, [clue for cage in cages for clue in cage.clues], premises, witness)
