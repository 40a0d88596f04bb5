"""Ways from face to face over which the number of lines is known. A closed one is a boundary."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.deduction import Premise, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.trace import Witness
from deduce.core.wording import counted, listed
from deduce.rules.faces import OUTSIDE, Faces, Grounds, Link, marked_on, rules_on
from deduce.rules.loop import UNKNOWN, Loop, crosses
from deduce.rules.paths import LINE

SHORT = 8
"""A way of up to this many steps is taken in at a glance."""


class Way(NamedTuple):
    grid: Grid
    start: int
    links: Sequence[Link]

    @property
    def lines(self) -> int:
        return sum(link.is_line(self.grid.masks) for link in self.links)

    @property
    def faces(self) -> list[int]:
        return [self.start, *(link.to for link in self.links)]

    def crossings(self) -> str:
        """ "2 lines (r1c1-r1c2 and one at the 1 in r2c2)"."""
        drawn = [link.across[0] for link in self.links if not link.grounds and self.grid[link.across[0]] == LINE]
        named = [self.grid.names[line] for line in drawn]
        named += [self._hidden(link.grounds) for link in self.links if link.grounds]
        return counted(self.lines, "line") + (f" ({listed(named)})" if named else "")

    def _hidden(self, grounds: Grounds) -> str:
        first, *others = [rule.label for rule in grounds.rules]
        if not grounds.compared:
            return f"one at {first}"
        one, other, differ = grounds.compared
        pair = f"{self.grid.names[one]} and {self.grid.names[other]}"
        by = f" by way of {listed(dict.fromkeys(others))}" if others else ""
        return f"one at {first}, where {pair} {'are opposites' if differ else 'go together'}{by}"

    def reason(self, because: str, clues: Sequence[str] = (), premises: Sequence[Mark] = ()) -> Reason:
        """An argument that rests on this way."""
        cited = [*clues, *(clue for rule in rules_on(self.links) for clue in rule.clues)]
        used: list[Premise] = [*premises, *marked_on(self.links)]
        witness: Witness = {"boundary": [self.grid.names[segment] for link in self.links for segment in link.across]}
        return Reason(because, cited, used, witness)


def way_between(grid: Grid, start: int, goal: int, most: int | None = None, barred: Link | None = None) -> Way | None:
    links = grid.tracker(Faces).way(grid.masks, start, goal, most, barred)
    return Way(grid, start, links) if links else None


class Boundary(NamedTuple):
    """A way that comes back to its start, but for one gap. With no gap, it is crossed an odd number of times."""

    way: Way
    gap: int | None

    def marks(self) -> list[Mark]:
        if self.gap is None:
            return []
        return self.way.grid.board.rule(Loop).lines([self.gap]) if self.way.lines % 2 else crosses([self.gap])

    @property
    def is_bridge(self) -> bool:
        return self.gap is not None and not self.way.lines

    @property
    def reaches_outside(self) -> bool:
        return OUTSIDE in self.way.faces

    def by_crossings(self) -> Reason:
        way, names = self.way, self.way.grid.names
        length = counted(sum(len(link.across) for link in way.links) + (self.gap is not None), "segment")
        shape = f"from border to border across {length}" if self.reaches_outside else f"across a ring of {length}"
        met = way.crossings()
        if self.gap is None:
            return way.reason(
                f"a boundary {shape} [meets|would meet] {met}, but the loop crosses it an even number of times"
            )
        return self.with_gap(
            f"the loop crosses any boundary an even number of times. One {shape} [meets|would meet] {met}, "
            f"and {names[self.gap]} [is|would be] its only gap"
        )

    def with_gap(self, because: str) -> Reason:
        reason, names = self.way.reason(because), self.way.grid.names
        cut = [segment for link in self.way.links for segment in link.across] + [self.gap]
        return reason._replace(witness={"boundary": [names[segment] for segment in cut if segment is not None]})


def boundaries(grid: Grid, face: int, most: int | None = None) -> Iterator[Boundary]:
    """The shortest boundary through each side of a face, where it settles that side or shows a contradiction."""
    masks, faces = grid.masks, grid.tracker(Faces)
    colour = faces.colour
    mine = colour[face]
    for link in faces.links[face]:
        if not 0 <= (differ := colour[link.to] ^ mine) <= 1:
            continue
        state = LINE if link.grounds else masks[link.across[0]]
        if state == UNKNOWN:
            if way := way_between(grid, face, link.to, most):
                yield Boundary(way, link.across[0])
        elif (state == LINE) != differ and (way := way_between(grid, face, link.to, most, barred=link)):
            closed = way._replace(links=(*way.links, link._replace(to=face)))
            if closed.lines % 2:
                yield Boundary(closed, None)


def face_label(loop: Loop, face: int) -> str:
    """A face is a cell where the loop joins corners, and otherwise lies between four cells."""
    if face == OUTSIDE:
        return "the surround"
    row, col = loop.faces.places[face]
    first = row * loop.nodes.cols + col
    if loop.on_corners:
        return f"the cell {loop.nodes.names[first]}"
    return f"the point between {loop.nodes.names[first]} and {loop.nodes.names[first + loop.nodes.cols + 1]}"


def each_face(board: Board) -> list[Site]:
    places = board.rule(Loop).faces.places
    return [Site(face, place, (((Faces, face), ANY),)) for face, place in enumerate(places)]
