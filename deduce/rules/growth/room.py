"""Where a patch could grow: the room that it has, and the shapes that it could reach."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.deduction import Premise, Reason, Site
from deduce.core.grid import Grid
from deduce.core.lattice import Lattice
from deduce.core.layer import ANY, Mark
from deduce.core.phrase import Argument
from deduce.core.wording import listed
from deduce.rules.growth.growing import Growing
from deduce.rules.growth.patches import OUTLINE, SIZE, Patch, Patches, route
from deduce.rules.growth.shapes import Shape
from deduce.rules.shading.cells import SHADED, fence, opened, shaded, undecided_in

HORIZON = 4
"""How many steps a solver looks out from a shape. Room that goes on beyond that counts as enough."""
WALK = 3
"""The same for a cell in search of a shape."""


@lru_cache(maxsize=4096)
def _within(lattice: Lattice, cell: int, steps: int) -> frozenset[int]:
    if not steps:
        return frozenset([cell])
    nearer = _within(lattice, cell, steps - 1)
    return nearer.union(fence(lattice, nearer))


def _looking_out(board: Board, cell: int, steps: int, *news: str) -> Site:
    """Woken by the shading within so many steps, and by what touches it."""
    near = sorted(_within(board.lattice, cell, steps + 1))
    watch = [((kind, other), ANY) for kind in (Patches, *news) for other in near]
    return Site(cell, board.places[cell], [((OUTLINE, cell), ANY), *watch])


def each_seed(board: Board) -> list[Site]:
    return [_looking_out(board, seed, HORIZON) for seed in board.rule(Growing).cells]


def each_remote_cell(board: Board) -> list[Site]:
    """The cells that have no shape in or beside them. A patch in reach wakes them, however far away its shapes are."""
    lattice, seeds = board.lattice, set(board.rule(Growing).cells)
    remote = [cell for cell in lattice.cells if seeds.isdisjoint(_within(lattice, cell, 1))]
    return [_looking_out(board, cell, WALK, SIZE) for cell in remote]


def outskirts(grid: Grid, patch: Patch) -> list[int]:
    """The liberties of a patch, then the undecided cells beside those."""
    liberties = patch.liberties(grid)
    beyond = [other for cell in liberties for other in undecided_in(grid, grid.lattice.neighbours[cell])]
    return list(dict.fromkeys(liberties + beyond))


class Room(NamedTuple):
    """All the cells that a patch's region could have."""

    cells: list[int]
    walls: list[int]
    barred: dict[int, Shape]
    """Cells that it cannot take, each with the twin shape that would come with it."""

    def proviso(self, grid: Grid) -> str:
        twins = dict.fromkeys(shape.label(grid) for shape in self.barred.values())
        return f", keeping clear of {listed(twins)}" if twins else ""

    def clues(self, patch: Patch) -> list[str]:
        twins = self.barred.values()
        own = [(patch.circles if twin.counts_size else patch.squares)[0] for twin in twins]
        return [shape.name for shape in (*own, *twins)]

    def premises(self, grid: Grid, patch: Patch) -> list[Mark]:
        marks = [*shaded(self.walls), *(opened(patch.cells) if self.barred else ())]
        for cell, twin in self.barred.items():
            marks += opened(route(grid, grid.tracker(Patches).joined(cell), cell, twin.cell)[1:])
        return marks


def room(grid: Grid, patch: Patch, enough: int, without: int = -1) -> Room | None:
    """The room that a patch has if it does without one cell, unless that comes to enough cells."""
    masks, neighbours, patches = grid.masks, grid.lattice.neighbours, grid.tracker(Patches)
    found = Room(list(patch.cells), [], {})
    met, in_sight = {*patch.cells, without}, _within(grid.lattice, patch.head, HORIZON)
    for cell in found.cells:
        if len(found.cells) >= enough:
            return None
        for other in neighbours[cell]:
            if other in met:
                continue
            met.add(other)
            if other not in in_sight:
                return None
            if masks[other] == SHADED:
                found.walls.append(other)
            elif masks[other] & SHADED and (twin := _twin_among(patches.touching(other), patch)):
                found.barred[other] = twin
            else:
                found.cells.append(other)
    return found


def _twin_among(others: Sequence[Patch], patch: Patch) -> Shape | None:
    for other in others:
        if other is not patch:
            if patch.circles and other.circles:
                return other.circles[0]
            if patch.squares and other.squares:
                return other.squares[0]
    return None


class Isolation(NamedTuple):
    """Why some cells cannot be in a region with a shape."""

    cells: list[int]
    walls: list[int]
    too_far: dict[Patch, int]
    """The patches with shapes that can be reached, each with the size of the smallest region that would do it."""
    diamonds: list[Patch]
    """Those that were shunned for their diamonds."""

    def reason(self, grid: Grid, start: str) -> Reason:
        premises: list[Premise] = [*shaded(self.walls)]
        clues: list[str] = []
        clauses = []
        for patch, size in self.too_far.items():
            ceiling = patch.ceiling(grid, size)
            clauses.append(f"joining {grid.names[patch.head]} would take {size} cells, but {ceiling.because}")
            premises += [*opened(patch.cells), *ceiling.premises]
            clues += ceiling.clues
        diamonds = {patch.diamond.name: patch for patch in self.diamonds if patch.diamond}
        premises += opened(cell for patch in diamonds.values() for cell in patch.cells)
        clues += diamonds
        shape = f"no shape but the diamond in {listed(diamonds, 'or')}" if diamonds else "no shape"
        gist = f"{start} [can|could] reach {shape}"
        because = Argument(f"{gist}: {'; '.join(clauses)}", gist=f"{gist} with room for it") if clauses else gist
        return Reason(because, clues, premises, {"area": [grid.names[cell] for cell in self.cells]})

    def reason_for(self, grid: Grid, patch: Patch, proviso: str = "") -> Reason:
        reason = self.reason(grid, proviso + patch.label(grid))
        return reason._replace(premises=[*opened(patch.cells), *reason.premises])


def isolation(grid: Grid, start: Sequence[int], without: int = -1, shun_diamonds: bool = False) -> Isolation | None:
    """Walk out from cells that have no shape, avoiding one cell. Gives None on coming to a shape with room for them."""
    masks, neighbours, patches = grid.masks, grid.lattice.neighbours, grid.tracker(Patches)
    found = Isolation(list(start), [], {}, [])
    size, in_sight = dict.fromkeys(start, len(start)), _within(grid.lattice, start[0], WALK)
    for cell in found.cells:
        if shaped := [patch for patch in patches.touching(cell) if patch.seeds]:
            if shun_diamonds and (diamonds := [patch for patch in shaped if patch.diamond]):
                found.diamonds.append(diamonds[0])
                continue
            tight = min(shaped, key=lambda patch: patch.most(grid) - len(patch.cells))
            if (needed := size[cell] + len(tight.cells)) <= tight.most(grid):
                return None
            found.too_far.setdefault(tight, needed)
            continue
        for other in neighbours[cell]:
            if other not in size and other != without:
                if other not in in_sight:
                    return None
                size[other] = size[cell] + 1
                (found.walls if masks[other] == SHADED else found.cells).append(other)
    return found
