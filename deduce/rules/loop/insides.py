"""The inside of a loop is all of a piece, and so is the outside: where either can still spread."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from deduce.core import walks
from deduce.core.deduction import Reason
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.trace import Witness
from deduce.rules.loop.boundaries import MOST_CLUES, way_between
from deduce.rules.loop.faces import OUTSIDE, Faces, Link, marked_on, rules_on
from deduce.rules.loop.paths import CROSS, LINE
from deduce.rules.loop.single import UNKNOWN


class Piece(NamedTuple):
    """Faces that one side of the loop could spread over, fenced in by lines and by faces of the other side."""

    inside: bool
    faces: list[int]
    beyond: int
    """A face of that side which is not in the piece."""
    link: int | None
    """The only face through which the piece could join it, if there is one."""


def sides(grid: Grid) -> dict[int, bool]:
    """Whether each face is inside, where that is known."""
    faces = grid.tracker(Faces)
    outside = faces.colour[OUTSIDE]
    return {
        face: faces.colour[face] != outside for face in (*faces.lattice.cells, OUTSIDE) if faces.related(face, OUTSIDE)
    }


def pieces(grid: Grid, known: dict[int, bool], inside: bool) -> Iterator[Piece]:
    """The pieces that are sealed off from a known face of one side, or that hang on by one unknown face."""
    faces = grid.tracker(Faces)
    if inside not in known.values() or faces.clashed[0]:
        return
    import networkx as nx  # Slow to import, and needed only when local techniques have run dry.

    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(face for face in (*faces.lattice.cells, OUTSIDE) if known.get(face, inside) == inside)
    graph.add_edges_from(
        pair
        for segment, pair in faces.beside.items()
        if grid.masks[segment] != LINE and pair[0] in graph and pair[1] in graph
    )
    for link in (None, *sorted(set(nx.articulation_points(graph)) - known.keys())):
        parts = sorted(_parts(graph.adj, link), key=len)
        for part in parts:
            beyond = next((face for other in parts if other is not part for face in other if face in known), None)
            if beyond is not None and (link is None or not known.keys().isdisjoint(part)):
                yield Piece(inside, part, beyond, link)


def _parts(neighbours: Mapping[int, Iterable[int]], link: int | None) -> Iterator[list[int]]:
    starts = neighbours if link is None else neighbours[link]
    return walks.pieces(starts, lambda face: [other for other in neighbours[face] if other != link])


def painted(grid: Grid, known: dict[int, bool], face: int, inside: bool) -> dict[int, Mark]:
    """What a face's side means for the segments between it and its known neighbours, by neighbour."""
    return {
        link.to: (link.across[0], CROSS if known[link.to] == inside else LINE)
        for link in grid.tracker(Faces).links[face]
        if link.to in known and not link.grounds and grid[link.across[0]] == UNKNOWN
    }


def grounds(grid: Grid, piece: Piece, shown: Iterable[int]) -> Reason | None:
    """What fences a piece in and settles the side of these other faces, unless it takes too many clues."""
    links, within = grid.tracker(Faces).links, {*piece.faces, piece.link}
    ways_out = [link for face in piece.faces for link in links[face] if link.to not in within and not link.grounds]
    lines = [link.across[0] for link in ways_out if link.is_line(grid.masks)]
    fence = [link.to for link in ways_out if not link.is_line(grid.masks)]
    steps: list[Link] = []
    for face in sorted({*fence, piece.beyond, *shown} - {OUTSIDE}):
        if not (way := way_between(grid, face, OUTSIDE)):
            return None
        steps += way.links
    clues = dict.fromkeys(clue for rule in rules_on(steps) for clue in rule.clues)
    witness: Witness = {"boundary": [grid.names[link.across[0]] for link in ways_out]}
    return Reason("", clues, [*lines, *marked_on(steps)], witness) if len(clues) <= MOST_CLUES else None
