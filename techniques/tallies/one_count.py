from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import counted
from deduce.rules.numbers.count import Count, cells_named

from .counts import MOSAIC, each_count

REACHED = Example("", "1 . . / . . . / . . .", "open: r1c1 r1c2 r2c1", "shaded: r2c2", declaration=MOSAIC)
ENOUGH = Example("", "3 . . / . . . / . . .", "shaded: r1c1 r1c2 r2c1", "open: r2c2", declaration=MOSAIC)


@technique(tier=1, needs=Count, on=each_count, example=REACHED)
def count_reached(grid: Grid, count: Count) -> Iterator[Deduction]:
    """When a count has all that it may have, its other cells take no more.

    Start with the zeros. After each mark, look at every row, region and clue that counts the cell.
    """
    if count.room(grid) == 0 and (free := count.free(grid)):
        yield Deduction(count.refused(free), partial(why_reached, grid, count))


def why_reached(grid: Grid, count: Count) -> Reason:
    name, found = count.number.named(grid), count.found(grid)
    if not found:
        return count.reason(f"{name} [allows|would allow] {count.some(0)}", count.allows(grid)[1])
    has = f"{name} [has|would have] its {count.some(len(found)).removeprefix('1 ')}"
    return count.reason(f"{has}, in {cells_named(grid, found)}", count.allows(grid)[1], has)


@technique(tier=1, needs=Count, on=each_count, example=ENOUGH)
def just_enough(grid: Grid, count: Count) -> Iterator[Deduction]:
    """When a count has only as many cells left as it needs, it takes them all.

    Look first where the number is large and the cells are few. Look again each time that one is ruled out.
    """
    if (free := count.free(grid)) and count.need(grid) == len(free):
        yield Deduction(count.taken(free), partial(why_enough, grid, count, len(free)))


def why_enough(grid: Grid, count: Count, left: int) -> Reason:
    needs, premises = count.needs(grid)
    gist = f"{count.number.named(grid)} [has|would have] just enough room"
    return count.reason(f"{needs} and [has|would have] just {counted(left, 'cell')} left", premises, gist)
