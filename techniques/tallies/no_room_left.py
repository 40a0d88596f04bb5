from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.core.wording import indefinite, listed, place_in
from deduce.rules.numbers.count import Count
from deduce.rules.numbers.packing import MOST_CELLS, clumps, kept_apart, largest_clump, one_each

from .counts import STAR_BATTLE, each_with_limits

EXAMPLE = Example(
    "",
    grid=". . . . . / . . . . . / . . . . . / . . . . . / . . . . .",
    regions="a a a b b / c c c b b / c c c d d / e e d d d / e e e d d",
    finds="empty: r2c2",
    declaration=STAR_BATTLE,
)


@technique(tier=3, needs=Count, on=each_with_limits, example=EXAMPLE)
def no_room_left(grid: Grid, subject: tuple[Count, list[Count]]) -> Iterator[Deduction]:
    """A cell is ruled out if taking it would leave a count too little room.

    Pick a count with few free cells. A cell nearby rules out those that it may not touch, and those in any row or
    other count that it would fill. If too few are left, or too few can fit apart, that cell is not taken.
    """
    count, others = subject
    if (need := count.need(grid)) <= 0 or len(free := count.free(grid)) > MOST_CELLS:
        return
    apart = kept_apart(count)
    # For each cell, the free cells that it would rule out, and the count that it would fill to do so.
    blocks: dict[int, dict[int, Count | None]] = defaultdict(dict)
    for other in others:
        if other.room(grid) == 1:
            theirs = other.free(grid)
            for cell, rival in product(set(free).intersection(theirs), theirs):
                blocks[rival][cell] = other
    for cell in free:
        for rival in apart.around[cell] if apart else ():
            blocks[rival][cell] = None
    for rival, blocked in sorted(blocks.items()):
        blocked.pop(rival, None)
        left = [cell for cell in free if cell != rival and cell not in blocked]
        short = need - (rival in free)
        if (
            blocked
            and len(left) <= largest_clump(apart) * (short - 1)
            and len(split := clumps(grid, apart, left)) < short
        ):
            yield Deduction(count.refused([rival]), partial(why, grid, count, rival, blocked, split))


def why(grid: Grid, count: Count, rival: int, blocked: dict[int, Count | None], split: list[list[int]]) -> Reason:
    needs, premises = count.needs(grid)
    filled = [other for other in dict.fromkeys(blocked.values()) if other]
    ways = [f"touch {grid.named(near)}"] if (near := sorted(cell for cell in blocked if not blocked[cell])) else []
    ways += [f"fill {listed(other.number.named(grid) for other in filled)}"] if filled else []
    left = f"room for only {one_each(grid, split)}" if split else "it no room"
    because = f"{needs}, and {indefinite(count.nouns[0])} in {place_in(grid.names[rival])} would {' and '.join(ways)}"
    return Reason(
        Argument(f"{because}, leaving {left}", lookahead=True),
        [clue for rule in (count, *filled) for clue in rule.clues],
        [*premises, *(mark for other in filled for mark in other.allows(grid)[1])],
        {**count.witness, "other": [place_in(grid.names[cell]) for cell in blocked], "supposed": []},
    )
