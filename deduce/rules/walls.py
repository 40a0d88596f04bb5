"""Walls: shaded cells joined corner to corner. The border is a wall too, and takes in every wall that meets it.

Where shaded cells never share a side, the open cells are split exactly when a wall closes on itself.
"""

from deduce.core.board import Board
from deduce.core.deduction import Site
from deduce.core.grid import Grid, Tracker
from deduce.core.layer import ANY
from deduce.rules.shading import OPEN, SHADED

NONE, BORDER = -1, -2
CLOSED = "a wall has closed"


class Walls(Tracker):
    def __init__(self, grid: Grid) -> None:
        self.lattice = grid.lattice
        self.watch = [(cell, OPEN) for cell in self.lattice.cells]
        self.wall_of = [NONE] * len(self.lattice.cells)
        """For a shaded cell, BORDER or one cell that stands for its wall."""
        self.closed_at = [NONE]
        """The first cell that closed a wall, if one has."""
        self._members: list[tuple[int, ...]] = [()] * len(self.lattice.cells)

    def contacts(self, cell: int) -> list[int]:
        """The walls that shading a cell would join, once for each contact. A repeat means that it closes one."""
        wall_of = self.wall_of
        walls = [wall_of[other] for other in self.lattice.diagonals[cell] if wall_of[other] != NONE]
        return [*walls, BORDER] if self.lattice.on_rim[cell] else walls

    def follow(self, grid: Grid, var: int) -> None:
        if grid.masks[var] != SHADED:
            return
        contacts = self.contacts(var)
        walls = set(contacts)
        if len(walls) < len(contacts) and self.closed_at[0] == NONE:
            grid.store(self.closed_at, 0, var)
            grid.signal(CLOSED)
        # The largest wall keeps its label, so that a cell is seldom relabelled.
        kept = BORDER if BORDER in walls else max(walls, key=lambda wall: len(self._members[wall]), default=var)
        moved = (var, *(cell for wall in walls - {kept} for cell in self._members[wall]))
        if kept != BORDER:
            grid.store(self._members, kept, self._members[kept] + moved)
        for cell in moved:
            grid.store(self.wall_of, cell, kept)
            for other in self.lattice.diagonals[cell]:
                if grid.masks[other] & SHADED:
                    grid.signal((Walls, other))

    def closed_by(self, cell: int) -> list[int]:
        """The shortest wall that a cell closes, in order. A ring ends on its first cell."""
        import networkx as nx  # Slow to import, and needed only for a step that is kept.

        lattice, wall_of = self.lattice, self.wall_of
        walls = set(self.contacts(cell))
        graph: nx.Graph[int] = nx.Graph()
        reached = [cell]
        for here in reached:
            if lattice.on_rim[here]:
                graph.add_edge(here, BORDER)
            for other in lattice.diagonals[here]:
                if wall_of[other] in walls:
                    if other not in graph:
                        reached.append(other)
                    graph.add_edge(here, other)
        contacts = list(graph[cell])
        graph.remove_node(cell)
        routes = [
            route
            for number, start in enumerate(contacts[:-1], 1)
            for end, route in nx.single_source_shortest_path(graph, start).items()
            if end in contacts[number:]
        ]
        ring = [cell, *min(routes, key=len)]
        if BORDER not in ring:
            return [*ring, cell]
        gap = ring.index(BORDER)
        return ring[gap + 1 :] + ring[:gap]


def each_wall_contact(board: Board) -> list[Site]:
    """Every cell, woken when a wall at one of its corners appears or joins another."""
    return [Site(cell, place, (((Walls, cell), ANY),)) for cell, place in enumerate(board.lattice.places)]
