from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.houses import span
from deduce.rules.numbers.total import Sum, least_in, most_in, no_less, no_more

from .sums import (
    BLANK,
    FEW,
    KILLER,
    MOST_LISTED,
    Combinations,
    combinations_of,
    each_total,
    fillings,
    is_cage,
    kept,
    remainder,
    spelled_sums,
)

LAST = Example("", BLANK, "4: r1c2", "1: r1c1", declaration=KILLER, drawn={"cage": "5: r1c1 r1c2"})
SETS = Example("", BLANK, "1 3: r1c1 r1c2", declaration=KILLER, drawn={"cage": "4: r1c1 r1c2"})
BOUNDS = Example(
    "",
    BLANK,
    "3 4: r1c2",
    declaration=KILLER.replace('{ rule = "distinct", for = "cage" },', ""),
    drawn={"cage": "7: r1c2 r2c3"},
)


def each_sum(board: Board) -> list[Site]:
    return [rule.site() for rule in board.rules_of(Sum)]


def each_loose_sum(board: Board) -> list[Site]:
    return [rule.site() for rule in board.rules_of(Sum) if not is_cage(rule)]


@technique(tier=1, needs=Sum, on=each_sum, example=LAST)
def last_in_sum(grid: Grid, rule: Sum) -> Iterator[Deduction]:
    """The last empty cell of a sum holds what is left of the total.

    Add up the digits that are placed, and take them from the number. A cage of one cell is as good as a given.
    """
    low, high = rule.number.bounds(grid)
    empty, left = remainder(grid, rule.variables, low)
    if low == high and len(empty) == 1:
        because = f"{rule.number.named(grid)} [has|would have] {left} left for its last cell"
        premises = [*rule.number.premises(), *(cell for cell in rule.variables if cell not in empty)]
        yield Deduction([(empty[0], 1 << left)], partial(rule.reason, because, premises))


@technique(tier=2, needs=Sum, on=each_loose_sum, example=BOUNDS)
def sum_bounds(grid: Grid, rule: Sum) -> Iterator[Deduction]:
    """A cell of a sum makes up what the others cannot, and leaves room for the least that they can be.

    Give every other cell its largest candidate to find the least for this one, and its smallest to find the most.
    """
    (low, high), (least, most) = rule.number.bounds(grid), rule.extent(grid)
    for cell in rule.variables:
        if (floor := low - most + most_in(grid, cell)) > least_in(grid, cell):
            yield Deduction([(cell, ~span(0, floor - 1))], partial(why_bound, grid, rule, cell, low - floor, True))
        if (top := high - least + least_in(grid, cell)) < most_in(grid, cell):
            yield Deduction([(cell, span(0, top))], partial(why_bound, grid, rule, cell, high - top, False))


def why_bound(grid: Grid, rule: Sum, cell: int, rest: int, at_most: bool) -> Reason:
    others = [(no_more if at_most else no_less)(grid, other) for other in rule.variables if other != cell]
    gets = f"[gets|would get] at {'most' if at_most else 'least'} {rest} from its cells other than {grid.names[cell]}"
    says = gets if others else f"[has|would have] no cell but {grid.names[cell]}"
    return rule.reason(f"{rule.number.named(grid)} {says}", [*rule.number.premises(), *others])


@technique(tier=2, needs=Sum, on=each_total, example=SETS)
def cage_combinations(grid: Grid, cage: Sum) -> Iterator[Deduction]:
    """A cage's total can be made from only a few sets of different digits, and its cells hold nothing else.

    Start with totals near the least or the most for their size: 4 in two cells is 1+3. Drop a set when the cells'
    candidates cannot hold it. In a small cage, check which way round each set can go.
    A ciphered total can only be what some set makes.
    """
    if not (found := combinations_of(grid, cage)) or len(found.sets) > MOST_LISTED:
        return
    empty, sets, totals = found
    if len(empty) <= FEW:
        marks = kept(empty, [way for left in totals.values() for way in fillings(grid, empty, left)])
    else:
        marks = [(cell, sum({1 << digit for chosen in sets for digit in chosen})) for cell in empty]
    readings = cage.number.values(grid)
    marks += kept(cage.number.letters, [readings[value] for value in totals])
    yield Deduction(marks if sets else [], partial(why_sets, grid, cage, found))


def why_sets(grid: Grid, cage: Sum, found: Combinations) -> Reason:
    number, sets = cage.number, found.sets
    rest = "the rest" if number.letters else f"its last {remainder(grid, cage.variables, number.value)[1]}"
    what = "its total" if len(found.empty) == len(cage.variables) else rest
    how = f"[can|could] make {what} only as {spelled_sums(sets)}" if sets else f"[has|would have] no way to make {what}"
    return cage.reason(f"{number.named(grid)} {how}", [*number.premises(), *cage.variables])
