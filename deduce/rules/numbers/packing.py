"""How many cells that must stay apart can fit in a set of cells."""

from collections.abc import Collection, Sequence
from itertools import combinations

from deduce.core.grid import Grid
from deduce.core.layer import PENCIL
from deduce.core.wording import listed
from deduce.rules.numbers.count import Count
from deduce.rules.shading.apart import Apart

MOST_CELLS = 16
"""Nobody packs more cells than this by eye."""


def kept_apart(count: Count) -> Apart | None:
    """The rule that keeps apart the cells that a count counts."""
    board = count.board
    on_cells = count.variables and board.layers[count.variables[0]] is board.layers[0]
    rules = [rule for rule in board.forms_of(Apart) if on_cells and rule.colour & ~PENCIL == count.mask]
    return max(rules, key=lambda rule: rule.corners, default=None)


def largest_clump(apart: Apart | None) -> int:
    return 1 if apart is None else 4 if apart.corners else 2


def clumps(grid: Grid, apart: Apart | None, cells: Collection[int]) -> list[list[int]]:
    """The cells, split into few clumps in which all touch, so that each clump holds one at most."""
    if not apart or len(cells) > MOST_CELLS:
        return [[cell] for cell in cells]
    orders = sorted(cells), sorted(cells, key=lambda cell: grid.lattice.places[cell][::-1])
    return min((_clumps(apart.around, order) for order in orders), key=len)


def _clumps(around: Sequence[Sequence[int]], left: list[int]) -> list[list[int]]:
    found = []
    while left:
        near = [cell for cell in left if cell in around[left[0]]]
        choices = (mates for size in (3, 2, 1, 0) for mates in combinations(near, size))
        mates = next(mates for mates in choices if all(one in around[two] for one, two in combinations(mates, 2)))
        found.append(sorted([left[0], *mates]))
        left = [cell for cell in left[1:] if cell not in mates]
    return found


def one_each(grid: Grid, groups: Sequence[Sequence[int]]) -> str:
    """ "one in r1c1/r1c2 and one in r1c4"."""
    return listed(f"one in {'/'.join(grid.names[cell] for cell in group)}" for group in groups)
