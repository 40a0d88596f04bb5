from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.cipher import Lettered
from deduce.rules.sums.arithmetic import OWN, Lane, besides, completing, front, groups, round_tens, sums
from deduce.rules.sums.first_sum import Finding, FirstSum, argue_each, each_sum, lettered_lane
from deduce.rules.sums.wording import amounts, cells_of, making

EXAMPLE = Example(
    "diamonds",
    grid=". . . s / B . . . / o . . . / . o . .",
    outside={"left": ". AB . ."},
    marks="unshaded: r2c1 r2c3; 2 3: r2c2; shaded: r2c4; 1: A",
    finds="7 8: r2c3",
)


@technique(tier=3, needs=(FirstSum, Lettered), on=each_sum, example=EXAMPLE)
def round_ten(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """Beside the clue's last letter, a digit of a known group is a round ten less the other digits.

    If BD has a D in its group and B is 1, the other cells make 10, whatever D is. Treat them as a group of their
    own with that sum.
    """
    if clue.form != "A" and OWN in clue.printed:
        lane = lettered_lane(grid, clue)
        yield from argue_each(grid, clue, lane, front, to_ten, tell)


def to_ten(lane: Lane, position: int) -> Finding | None:
    group, *others = groups(lane.cells)
    if others or position not in group or lane.own_in(group) in (None, position):
        return None
    return Finding(((position, completing(lane.digits(rest_of(lane, group, position)), round_tens(lane))),), (group,))


def rest_of(lane: Lane, group: range, position: int) -> list[int]:
    return [other for other in besides(group, position) if other != lane.own_in(group)]


def tell(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    ((position, _),), (group,) = finding
    own, rest = lane.printed.index(OWN, group.start), rest_of(lane, group, position)
    because = (
        f"{clue.supplying_units(own)} {amounts(round_tens(lane))} for different digits in "
        f"{cells_of(clue.names, besides(group, own))}"
    )
    return f"{because}. Of those, {making(clue.names, rest, amounts(sums(lane.digits(rest))))}" if rest else because
