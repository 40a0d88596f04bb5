from collections.abc import Iterator

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.cipher import Lettered
from deduce.rules.sums.arithmetic import decided
from deduce.rules.sums.first_sum import FirstSum, each_sum, lettered_lane, shadings

EXAMPLE = Example(
    "diamonds",
    grid="o . o . / A . . . / . . . . / . . . .",
    outside={"left": ". A . ."},
    marks="unshaded: r2c1",
    finds="shaded: r2c2",
)


@technique(tier=2, needs=(FirstSum, Lettered), on=each_sum, example=EXAMPLE)
def own_letter(grid: Grid, clue: FirstSum) -> Iterator[Deduction]:
    """A one-letter clue's group is that letter's cell alone, or has two cells if it holds another letter.

    If the clue is E and the group has an E in it, the E is the whole sum, so nothing can stand beside it. A cell
    with a different letter cannot be the whole sum, so it needs company. Neither depends on what E stands for.
    """
    if clue.form == "A" and any(clue.printed):
        lane = lettered_lane(grid, clue)
        yield from shadings(grid, clue, lane, decided(lane))
