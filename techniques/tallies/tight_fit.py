from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.rule import any_form
from deduce.core.technique import Example, technique
from deduce.rules.numbers.arrows import arrows_on
from deduce.rules.numbers.count import Count
from deduce.rules.numbers.packing import clumps, kept_apart, largest_clump, one_each
from deduce.rules.shading.apart import Apart

from .counts import ARROWS, each_count

EXAMPLE = Example("", "2> . . . / . . . . / . . . .", "shaded: r1c4", declaration=ARROWS)


@technique(tier=2, needs=(Count, any_form(Apart)), on=each_count, example=EXAMPLE)
def tight_fit(grid: Grid, count: Count) -> Iterator[Deduction]:
    """When a count needs as many as can fit without touching, each clump of touching cells holds one.

    Split the free cells into dominoes, or into 2x2 blocks if corners count as touching. If there are only as many
    clumps as are needed, a clump of one cell is taken, and a cell that touches all of a clump is not.
    """
    # An arrow is packed by a technique of its own, which also knows the loop.
    if count in arrows_on(grid, None) or (need := count.need(grid)) <= 0 or not (apart := kept_apart(count)):
        return
    free = count.free(grid)
    if need == len(free) or len(free) > need * largest_clump(apart):
        return
    # An odd run can be split with its single cell anywhere, so each cell is tried as a clump of its own.
    splits = [clumps(grid, apart, free)]
    if len(splits[0]) <= need:
        splits += [sorted([[cell], *clumps(grid, apart, set(free) - {cell})]) for cell in free]
    for split in splits:
        if len(split) < need:
            yield Deduction([], partial(why, grid, count, split))
        elif len(split) == need:
            beside = [set.intersection(*(set(apart.around[cell]) for cell in clump)) for clump in split if clump[1:]]
            alone = [clump[0] for clump in split if not clump[1:]]
            if marks := count.taken(alone) + count.refused(sorted(set().union(*beside))):
                yield Deduction(marks, partial(why, grid, count, split))


def why(grid: Grid, count: Count, split: list[list[int]]) -> Reason:
    needs, premises = count.needs(grid)
    if len(split) == 1 == count.need(grid):
        return count.reason(f"{needs} in {grid.named(split[0], 'or')}, and {count.nouns[1]} stay apart", premises)
    return count.reason(f"{needs}, and only {len(split)} can fit apart: {one_each(grid, split)}", premises)
