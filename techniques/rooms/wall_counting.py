"""Solvers call this penalty theory.

Take the grid points inside a room, and the whole border as one more point if the room meets it. A shaded cell links
the points at its corners. Links that go round in a circle are a closed wall, so n points allow at most n - 1 links.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site, in_turn
from deduce.core.grid import Grid
from deduce.core.lattice import Lattice, cell_set, first_of
from deduce.core.layer import bits
from deduce.core.technique import Example, technique
from deduce.core.walks import pieces
from deduce.core.wording import counted
from deduce.rules.numbers.count import Count
from deduce.rules.shading.cells import OPEN, SHADED, forms
from deduce.rules.shading.colours import coloured, painted

from .patterns import WALLED_ROOMS, rooms_of

BORDER = -1
INLAND = 3
"""The links of a cell with four points of its own."""
MOST_SLACK = 6
"""A room with more links than this to spare is not worth counting."""

EXAMPLE = Example(
    "heyawake",
    grid="10 . . . . . / . . . . . . / . . . . . . / . . . . . . / . . . . . . / . . . . . .",
    regions="a a a a a b / a a a a a b / a a a a a b / a a a a a b / a a a a a b / c c c c c c",
    finds="shaded: r1c1 r5c5",
)

Savings = tuple[tuple[int, int], ...]
"""Each number of links that a cell can make fewer than an inland one, with the cells that do."""


class Web:
    """A rectangular room's points, and how its cells link them."""

    def __init__(self, count: Count, rows: range, cols: range) -> None:
        self.count, self.lattice = count, count.board.lattice
        lattice = self.lattice
        self.points: dict[int, set[int]] = {cell: set() for cell in count.variables}
        self.cells_at: dict[int, int] = {}
        for cell, down, right in product(count.variables, (0, 1), (0, 1)):
            row, col = lattice.places[cell][0] + down, lattice.places[cell][1] + right
            on_border = row in (0, lattice.rows) or col in (0, lattice.cols)
            if on_border or (row in rows[1:] and col in cols[1:]):
                self.points[cell].add(point := BORDER if on_border else row * lattice.cols + col)
                self.cells_at[point] = self.cells_at.get(point, 0) | 1 << cell
        self.savings: Savings = tuple(
            (saved, cell_set(cell for cell, points in self.points.items() if len(points) - 1 == INLAND - saved))
            for saved in (1, 2, 3)
        )
        self.cells = cell_set(count.variables)
        self.rim = sum(cells for _, cells in self.savings)

    def fewest(self, shaded: int, possible: int) -> int:
        """The links that the room's shaded cells make, with the best packing of its rim."""
        sure = sum(saved * (cells & shaded).bit_count() for saved, cells in self.savings)
        free = possible & self.rim & ~shaded & ~self.lattice.border(shaded)
        return INLAND * self.count.number.value - sure - _best_packing(self.lattice, self.savings, free)

    def groups(self, possible: int) -> int:
        """How many groups the points fall into, even if all these cells link them."""

        def linked(point: int) -> list[int]:
            return [other for cell in bits(self.cells_at[point] & possible) for other in self.points[cell]]

        return sum(1 for _ in pieces(self.cells_at, linked))


@lru_cache(maxsize=1 << 14)
def _best_packing(lattice: Lattice, savings: Savings, free: int) -> int:
    if not free:
        return 0
    first = first_of(free)
    if (part := lattice.spread(first, free)) != free:
        return _best_packing(lattice, savings, part) + _best_packing(lattice, savings, free ^ part)
    saved = next(saved for saved, cells in savings if cells & first)
    taking = saved + _best_packing(lattice, savings, free & ~first & ~lattice.border(first))
    return max(taking, _best_packing(lattice, savings, free ^ first))


def each_crowded_room(board: Board) -> Iterator[Site]:
    for count, _ in rooms_of(board):
        (top, left), (bottom, right) = (board.places[count.variables[end]] for end in (0, -1))
        rows, cols = range(top, bottom + 1), range(left, right + 1)
        if min(len(rows), len(cols)) > 2 and [board.places[cell] for cell in count.variables] == [*product(rows, cols)]:
            web = Web(count, rows, cols)
            if len(web.cells_at) - 1 - web.fewest(0, web.cells) <= MOST_SLACK:
                yield Site(web, count.place, count.watch)


@technique(tier=4, needs=WALLED_ROOMS, on=each_crowded_room, example=EXAMPLE)
def wall_counting(grid: Grid, web: Web) -> Iterator[Deduction]:
    """A crowded room has few links to spare before a wall closes, so its rim is packed and no point is left out.

    Count the grid points inside the room, and the border as one more if the room meets it. A shaded cell links the
    points at its corners: 3 links for an inland cell, 2 on the border, 1 on the room's side or in the grid's corner,
    and none in a corner of the room that is off the border. Links never go round in a circle, so there is at least
    one fewer than there are points, and one fewer again for each group of points that open cells cut off. Pack the
    rim as well as you can, count the links that the room's number then makes, and see what is left to spare.
    """
    if not (free := cell_set(web.count.free(grid))):
        return
    shaded = cell_set(web.count.found(grid))
    possible = shaded | free
    most, fewest = len(web.cells_at) - web.groups(possible), web.fewest(shaded, possible)
    why = partial(why_counted, grid, web, most, fewest)
    if fewest > most:
        yield Deduction([], partial(why, ""))
        return
    near = free & (web.rim | grid.lattice.border(web.rim))
    if_open = {cell: web.fewest(shaded, possible ^ 1 << cell) for cell in bits(free & web.rim)}
    if_shaded = {cell: web.fewest(shaded | 1 << cell, possible) for cell in bits(near)}
    for colour, links in ((OPEN, if_open), (SHADED, if_shaded)):
        if over := [cell for cell in links if links[cell] > most]:
            supposed = f"{grid.named(over, 'or')} {forms(grid.board, colour)[0]}"
            rest = f"with {supposed}, they would make at least {min(links[cell] for cell in over)}"
            yield Deduction(coloured(over, ~colour), partial(why, rest))
    for cells in web.cells_at.values() if most == fewest else ():
        if (last := cells & possible).bit_count() == 1 and last & free:
            rest = f"with none to spare, the point that only {grid.named(bits(last))} [can|could] link needs it"
            yield Deduction(painted(last, SHADED), partial(why, rest))


def why_counted(grid: Grid, web: Web, most: int, fewest: int, rest: str) -> Reason:
    count, meets = web.count, BORDER in web.cells_at
    points = f"{len(web.cells_at) - meets} inner points{' and the border' * meets}"
    apart = f", in {groups} groups," if (groups := len(web.cells_at) - most) > 1 else ""
    allows = f"the room of {count.number.label} has {points}, which{apart} [allow|would allow] {counted(most, 'link')}"
    makes = f"its {count.some(count.number.value)} [make|would make] at least {fewest}, with the rim packed at its best"
    near = web.rim | grid.lattice.border(web.rim)
    premises = count.refused(count.lost(grid)) + count.taken(cell for cell in count.found(grid) if near >> cell & 1)
    return in_turn(count.reason(f"{allows} before a wall closes", premises), Reason(makes), Reason(rest))
