"""Regions as they grow.

A patch is a connected set of cells known to be unshaded. Its liberties are its undecided neighbours. With none left
it is closed, and is then a whole region.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.deduction import Premise, Reason, Site
from deduce.core.grid import Grid, Tracker
from deduce.core.layer import ANY, Mark
from deduce.core.phrase import Argument
from deduce.core.trace import Witness
from deduce.core.walks import came_from
from deduce.rules.digits.houses import DIGITS, highest, lowest
from deduce.rules.growth.shapes import Shape
from deduce.rules.loop.single import Loop
from deduce.rules.shading.cells import SHADED, open_in, opened, shaded

LARGEST = 9
"""The most cells that a region can have."""

OUTLINE = "a patch's cells, liberties or shapes' digits have changed"
FILLING = "the candidates in a patch or its liberties have changed"
SIZE = "the digits of a shape in this cell's patch have changed"
TRACK = "the loop has changed in a patch or at its liberties"


class Patch(NamedTuple):
    cells: tuple[int, ...]
    rim: tuple[int, ...]
    """Its neighbours, shaded or undecided."""
    seeds: tuple[int, ...]
    """Its cells where a shape stands, whether or not the shape counts anything."""
    circles: tuple[Shape, ...]
    squares: tuple[Shape, ...]

    @property
    def head(self) -> int:
        """The cell that it is named after."""
        return (self.seeds or self.cells)[0]

    @property
    def diamond(self) -> Shape | None:
        return next((circle for circle in self.circles for square in self.squares if circle.cell == square.cell), None)

    @property
    def twins(self) -> bool:
        """Whether two of its shapes count the same thing."""
        return len(self.circles) > 1 or len(self.squares) > 1

    def label(self, grid: Grid) -> str:
        return f"the region of {grid.names[self.head]}"

    def liberties(self, grid: Grid) -> list[int]:
        masks = grid.masks
        return [cell for cell in self.rim if masks[cell] != SHADED]

    def walls(self, grid: Grid) -> list[Mark]:
        return shaded(cell for cell in self.rim if grid[cell] == SHADED)

    def most(self, grid: Grid) -> int:
        """The most cells that its region can have, going by its circle."""
        most = LARGEST
        for circle in self.circles:
            most = min(most, highest(grid.masks[circle.cell] & DIGITS))
        return most

    def least(self, grid: Grid) -> int:
        """The fewest cells that its region can have, going by its shapes."""
        return max((lowest(grid.masks[shape.cell] & DIGITS) for shape in self.circles + self.squares), default=1)

    def ceiling(self, grid: Grid, below: int = 0) -> Reason:
        """Why its region has no more than `most` cells, or just why it stays `below` a size."""
        if self.most(grid) == LARGEST or below > LARGEST:
            return Reason(f"a region has at most {LARGEST} cells")
        return min(self.circles, key=lambda circle: circle.bounds(grid)[1]).ceiling(grid, below)

    def floor(self, grid: Grid, beyond: int) -> Reason:
        """Why its region goes `beyond` a size that is under `least`."""
        return max(self.circles + self.squares, key=lambda shape: shape.bounds(grid)[0]).floor(grid, beyond)


class Patches(Tracker):
    """Signals (OUTLINE, cell), (FILLING, cell) and (TRACK, cell) at a patch's shapes, or else at its head.

    It also signals (Patches, cell) when a cell is shaded, or its patch is new, and (SIZE, cell) all over a patch.
    """

    def __init__(self, board: Board, seeds: Iterable[int]) -> None:
        cells = board.lattice.cells
        self.at: list[Patch | None] = [None] * len(cells)
        self._neighbours = board.lattice.neighbours
        self._seeds = set(seeds)
        self._shapes = [rule for rule in board.rules if isinstance(rule, Shape)]
        self._merged = lru_cache(maxsize=8192)(self._merge)
        self._near: dict[int, Sequence[int]] = {cell: (cell, *self._neighbours[cell]) for cell in cells}
        if board.has(Loop):
            self.loop = loop = board.rule(Loop)
            self._near |= {visit: self._near[cell] for cell, visit in loop.visits.items()}
            self._near |= {segment: (*self._near[a], *self._near[b]) for segment, (a, b) in loop.ends.items()}
        self.watch = [(var, ANY) for var in self._near]

    def follow(self, grid: Grid, var: int) -> None:
        at, mask = self.at, grid.masks[var]
        if var >= len(at):
            news = TRACK
        elif (own := at[var]) and var in self._seeds:
            news = OUTLINE
            for cell in own.cells:
                grid.signal((SIZE, cell))
        elif own or (mask & SHADED and mask != SHADED):
            news = FILLING
        else:
            news = OUTLINE
            grown = None if mask == SHADED else self.joined(var)
            for cell in grown.cells if grown else (var,):
                grid.store(at, cell, grown)
                grid.signal((Patches, cell))
        last = None
        for cell in self._near[var]:
            if (patch := at[cell]) and patch is not last:
                last = patch
                for herald in patch.seeds or patch.cells[:1]:
                    grid.signal((news, herald))

    def touching(self, cell: int) -> list[Patch]:
        """The patches that a cell would join if it were unshaded."""
        found: list[Patch] = []
        for other in self._neighbours[cell]:
            if (patch := self.at[other]) and patch not in found:
                found.append(patch)
        return found

    def joined(self, cell: int) -> Patch:
        """The patch that unshading a cell would make."""
        return self._merged(cell, *self.touching(cell))

    def joined_by_pair(self, cell: int, neighbour: int) -> Patch:
        return self._merged(cell, *self.touching(cell), self.joined(neighbour))

    def _merge(self, cell: int, *patches: Patch) -> Patch:
        cells = {cell}.union(*(patch.cells for patch in patches))
        rim = set(self._neighbours[cell]).union(*(patch.rim for patch in patches)) - cells
        seeds = cells & self._seeds
        shapes = [shape for shape in self._shapes if shape.cell in seeds] if seeds else []
        return Patch(
            tuple(sorted(cells)),
            tuple(sorted(rim)),
            tuple(sorted(seeds)),
            tuple(shape for shape in shapes if shape.counts_size),
            tuple(shape for shape in shapes if not shape.counts_size),
        )


def patch_at(grid: Grid, cell: int) -> Patch:
    """The patch of a cell that is known to be unshaded."""
    patch = grid.tracker(Patches).at[cell]
    assert patch
    return patch


def headed_by(grid: Grid, cell: int) -> Patch | None:
    """The patch of a site from `patch_sites`, so that each patch is looked at once."""
    patch = grid.tracker(Patches).at[cell]
    return patch if patch and patch.head == cell else None


def meetings(grid: Grid, head: int, least: int = 2) -> Iterator[tuple[int, Patch]]:
    """The liberties of a patch that touch at least so many patches, each with the patch that it would make."""
    if patch := headed_by(grid, head):
        patches = grid.tracker(Patches)
        for cell in patch.liberties(grid):
            if len(patches.touching(cell)) >= least:
                yield cell, patches.joined(cell)


def route(grid: Grid, patch: Patch, start: int, goal: int) -> list[int]:
    """The shortest way between two cells inside a patch, both ends included."""
    before = came_from([goal], lambda cell: filter(patch.cells.__contains__, grid.lattice.neighbours[cell]))
    way = [start]
    while way[-1] != goal:
        way.append(before[way[-1]])
    return way


def way_to_nearest(grid: Grid, patch: Patch, start: int, goals: Sequence[int]) -> list[int]:
    return min((route(grid, patch, start, goal) for goal in goals), key=len)


def spanning(grid: Grid, patch: Patch, cells: Sequence[int]) -> list[int]:
    """These cells of a patch and those on the ways between them."""
    return sorted({step for cell in cells for step in route(grid, patch, cells[0], cell)})


def linking(grid: Grid, patch: Patch, cells: Sequence[int]) -> list[Mark]:
    """The premises that put these cells of a patch in one region. A liberty supposed to be unshaded needs none."""
    return opened(open_in(grid, spanning(grid, patch, cells)))


def showing(grid: Grid, area: Iterable[int], other: Iterable[int] = ()) -> Witness:
    names = grid.lattice.names
    return {"area": [names[cell] for cell in area], "other": [names[cell] for cell in other]}


def continued(
    start: Reason, rest: str, premises: Iterable[Premise], witness: Witness, gist: str = "", lookahead: bool = False
) -> Reason:
    """An argument that goes on from a bound."""
    because = Argument(start.because + rest, gist=gist, lookahead=lookahead)
    return Reason(because, start.clues, [*start.premises, *premises], witness)


def oversized(grid: Grid, joined: Patch, start: str) -> Reason:
    """Why a patch with more than its `most` cells cannot be. The argument opens with `start`."""
    ceiling, cells = joined.ceiling(grid, len(joined.cells)), open_in(grid, joined.cells)
    because = f"{start} make a region of {len(joined.cells)}, but {ceiling.because}"
    added = [cell for cell in joined.cells if cell not in cells]
    return Reason(because, ceiling.clues, [*ceiling.premises, *opened(cells)], showing(grid, cells, added))


def twinned(grid: Grid, patch: Patch, start: str) -> Reason:
    """Why a patch with `twins` cannot be. The argument opens with `start`."""
    pairs = (*combinations(patch.circles, 2), *combinations(patch.squares, 2))
    one, other = min(pairs, key=lambda pair: len(route(grid, patch, pair[0].cell, pair[1].cell)))
    cells = [one.cell, other.cell]
    return Reason(
        Argument(
            f"{start} {one.label(grid)} and {other.label(grid)}, which would count the same cells and be equal",
            gist="shapes that count the same thing never share a region",
        ),
        one.clues + other.clues,
        linking(grid, patch, cells),
        showing(grid, spanning(grid, patch, cells)),
    )


def patch_sites(board: Board, *news: str) -> list[Site]:
    return [
        Site(cell, place, [((kind, cell), ANY) for kind in (OUTLINE, *news)])
        for cell, place in enumerate(board.lattice.places)
    ]


def each_patch(board: Board) -> list[Site]:
    return patch_sites(board)


def each_patch_with_digits(board: Board) -> list[Site]:
    return patch_sites(board, FILLING)


def each_patch_with_loop(board: Board) -> list[Site]:
    return patch_sites(board, TRACK)
