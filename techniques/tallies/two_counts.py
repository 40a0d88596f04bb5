from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.core.trace import Witness
from deduce.core.wording import counted, listed, place_in
from deduce.rules.numbers.count import Count

from .counts import MOSAIC, each_with_overlaps

WITHIN = Example("", "2 2 . . / . . . . / . . . .", "open: r1c3 r2c3", declaration=MOSAIC)
OVERLAP = Example("", ". 3 1 . / . . . . / . . . .", "shaded: r1c1 r2c1; open: r1c4 r2c4", declaration=MOSAIC)


@technique(tier=2, needs=Count, on=each_with_overlaps, example=WITHIN)
def count_within(grid: Grid, subject: tuple[Count, list[Count]]) -> Iterator[Deduction]:
    """When the free cells of one count all lie in another, the difference falls in the rest of the larger one.

    If the two need the same, the rest takes nothing: a region that lies in one row uses up that row. If they differ
    by as many cells as are left over, those are all taken. A rule against 2x2 blocks or long runs is a count too:
    such a block or stretch can take all its cells but one.
    """
    return compared(grid, *subject, nested=True)


@technique(tier=3, needs=Count, on=each_with_overlaps, example=OVERLAP)
def overlapping_counts(grid: Grid, subject: tuple[Count, list[Count]]) -> Iterator[Deduction]:
    """When one count limits what the cells shared with another can give, the other's own cells make up the rest.

    Look for a large number beside a small one. If the large one needs all its own cells as well as all that the small
    one allows, the small one has nothing left for its own cells.
    """
    return compared(grid, *subject, nested=False)


def compared(grid: Grid, count: Count, others: list[Count], nested: bool) -> Iterator[Deduction]:
    if (need := count.need(grid)) <= 0:
        return
    free = count.free(grid)
    for other in others:
        if 0 < (room := other.room(grid)) <= need:
            theirs = other.free(grid)
            own, rest = [var for var in free if var not in theirs], [var for var in theirs if var not in free]
            if need - room >= len(own) and len(own) < len(free) and (own or rest) and nested != bool(own and rest):
                yield Deduction([*count.taken(own), *other.refused(rest)], partial(why, grid, count, other, own))


def why(grid: Grid, count: Count, other: Count, own: list[int]) -> Reason:
    (needs, lost), (allows, found) = count.needs(grid), other.allows(grid)
    shared = listed(place_in(grid.names[var]) for var in count.free(grid) if var not in own)
    if own:
        because = f"{needs}, and [has|would have] only {counted(len(own), 'cell')} besides {shared}, where {allows}"
    else:
        because = f"{needs} from {shared}, where {allows}"
    gist = "" if own else f"{count.number.named(grid)} [needs|would need] all that {other.number.named(grid)} can take"
    witness: Witness = {"area": count.witness["area"], "other": other.witness["area"]}
    return Reason(Argument(because, gist=gist), (*count.clues, *other.clues), [*lost, *found], witness)
