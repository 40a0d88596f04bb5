from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL
from deduce.core.rule import Rule
from deduce.core.technique import Example, technique
from deduce.rules.numbers.number import Measured
from deduce.rules.numbers.seen import Seen

ECHOLOCATION = """
name = "Ciphered Echolocation"
cells = ["a pillar", "open"]
clues.number = { cell = "open", cipher = true }
rules = [{ rule = "sight", of = "open", for = "number" }, { rule = "apart", of = "pillar" }]
"""

LETTER = Example("", "A . . / . . . / . . .", "not 0 6 7 8 9: A", declaration=ECHOLOCATION)
SEE = Example("", "A . . / . . . / . . .", "open: r1c2", "4 5: A", declaration=ECHOLOCATION)
STOP = Example("", "A . . / . . . / . . .", "pillar: r1c2", "1 2: A; open: r1c3", declaration=ECHOLOCATION)


def ciphered(rules: Sequence[Rule]) -> bool:
    return any(isinstance(rule, Measured) and rule.number.letters for rule in rules)


def each_word(board: Board) -> list[Site]:
    return [rule.site() for rule in board.rules if isinstance(rule, Measured) and rule.number.letters]


def each_seen(board: Board) -> list[Site]:
    return [rule.site() for rule in board.rules_of(Seen)]


@technique(tier=2, needs=ciphered, on=each_word, example=LETTER)
def letter_bounds(grid: Grid, rule: Measured) -> Iterator[Deduction]:
    """A ciphered clue lies between the least and the most that its cells can give, and that limits its letters.

    Work out both ends as if the clue were blank. A word of two letters is at least 10. Come back as the cells fill in,
    and carry what you learn to every other clue with the same letter.
    """
    number = rule.number
    if not number.is_true(grid):
        return
    (least, most), values = rule.extent(grid), number.values(grid)
    kept = [
        digits for value, digits in values.items() if number.span(value)[0] <= most and least <= number.span(value)[1]
    ]
    dropped = [value for value, digits in values.items() if digits not in kept]
    marks = [(letter, sum({1 << digits[at] for digits in kept})) for at, letter in enumerate(number.letters)]
    if dropped:
        yield Deduction(marks, partial(why_bounded, grid, rule, dropped))
    elif number.letters[1:]:
        because = f"{number.label} [cannot|could not] start with 0"
        yield Deduction([(number.letters[0], ~1)], partial(rule.reason, because, [number.when] if number.when else []))


def why_bounded(grid: Grid, rule: Measured, dropped: list[int]) -> Reason:
    says, premises = rule.limits(grid, dropped)
    return rule.reason(f"{rule.number.label} {says}", [*rule.number.premises(), *premises])


@technique(tier=2, needs=Seen, on=each_seen, example=SEE)
def must_see(grid: Grid, clue: Seen) -> Iterator[Deduction]:
    """When the other directions cannot supply even the least that a clue can be, the last one supplies the rest.

    The number need not be known. Take its smallest value, and subtract the most that three directions can give.
    """
    low, longest = clue.number.bounds(grid)[0], clue.longest(grid)
    spare = clue.own + sum(longest) - low
    needed = [cell for ray, most in zip(clue.rays, longest, strict=True) for cell in ray[: max(most - spare, 0)]]
    if needed:
        yield Deduction([(cell, clue.colour) for cell in needed], partial(why_seen, grid, clue, spare))


def why_seen(grid: Grid, clue: Seen, spare: int) -> Reason:
    says, premises = clue.ceiling(grid)
    loses = f"[can|could] lose only {spare} of them" if spare else "[needs|would need] them all"
    return clue.reason(f"{clue.number.named(grid)} {says} and {loses}", [*clue.number.premises(), *premises])


@technique(tier=2, needs=Seen, on=each_seen, example=STOP)
def must_stop(grid: Grid, clue: Seen) -> Iterator[Deduction]:
    """A line of sight ends at a cell that would let a clue see more than the most that it can be.

    The number need not be known. Take its largest value, and remember the cells that lie in view beyond the gap.
    """
    high, shortest = clue.number.bounds(grid)[1], clue.shortest(grid)
    for ray, length in zip(clue.rays, shortest, strict=True):
        if length < len(ray) and grid[ray[length]] & clue.colour:
            beyond = [*takewhile(lambda cell: not grid[cell] & ~clue.colour & ~PENCIL, ray[length + 1 :])]
            if (total := clue.own + 1 + sum(shortest) + len(beyond)) > high:
                why = partial(why_stopped, grid, clue, ray[length], beyond, total)
                yield Deduction([(ray[length], ~clue.colour)], why)


def why_stopped(grid: Grid, clue: Seen, gap: int, beyond: list[int], total: int) -> Reason:
    premises = [*clue.number.premises(), *clue.floor(grid)[1], *((cell, clue.colour) for cell in beyond)]
    return clue.reason(f"seeing {grid.names[gap]} would bring {clue.number.named(grid)} to {total}", premises)
