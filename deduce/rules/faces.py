"""The squares between a loop's nodes, and which of them are known to lie on the same side of it."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from deduce.core.grid import Grid, Tracker
from deduce.core.lattice import Lattice, lattice
from deduce.core.layer import ANY
from deduce.core.rule import Rule
from deduce.rules.paths import CROSS, LINE

OUTSIDE = -1
"""The face beyond the border. Tables of faces keep it last."""


class Tally(NamedTuple):
    """Exactly this many of these segments are lines."""

    segments: tuple[int, ...]
    lines: int
    rule: "Parity"


class Parity(Rule):
    """A rule that can tell two faces apart without saying where the line between them runs."""

    label: str

    @abstractmethod
    def tallies(self, towards: Sequence[Sequence[int | None]]) -> Iterable[Tally]:
        """Counts over the sides of one face, given the segment that leaves each node in each heading."""


class Link(NamedTuple):
    """A way from one face to another: across one segment, or across the two that hold a tally's last line."""

    to: int
    across: tuple[int, ...]
    tally: Tally | None = None


class Faces(Tracker):
    """Signals (Faces, face) whenever more is known about a face's side."""

    def __init__(
        self, grid: Grid, nodes: Lattice, ends: Mapping[int, tuple[int, int]], tallies: Sequence[Tally]
    ) -> None:
        self.lattice = lattice(nodes.rows - 1, nodes.cols - 1)
        every = [*self.lattice.cells, OUTSIDE]
        self.watch = [(segment, ANY) for segment in ends]
        self.beside = {segment: self._beside(nodes, *pair) for segment, pair in ends.items()}
        self.links: list[tuple[Link, ...]] = [() for _ in every]
        self.colour = [2 * face for face in every]
        """Faces on the same side share a colour, and `colour ^ 1` is the other side. Others are unrelated."""
        self._members: list[tuple[int, ...]] = [(face,) for face in every]
        self._tallies: dict[int, list[Tally]] = {segment: [] for segment in ends}
        for segment, (first, second) in self.beside.items():
            self.links[first] += (Link(second, (segment,)),)
            self.links[second] += (Link(first, (segment,)),)
        for tally in tallies:
            for segment in tally.segments:
                self._tallies[segment].append(tally)
            self._consult(grid, tally)

    def _beside(self, nodes: Lattice, first: int, second: int) -> tuple[int, int]:
        row, col = nodes.places[first]
        before = self.lattice.at(row - 1, col) if nodes.places[second][0] == row else self.lattice.at(row, col - 1)
        after = self.lattice.at(row, col)
        return OUTSIDE if before is None else before, OUTSIDE if after is None else after

    def related(self, first: int, second: int) -> bool:
        return self.colour[first] >> 1 == self.colour[second] >> 1

    def follow(self, grid: Grid, var: int) -> None:
        first, second = self.beside[var]
        self._join(grid, first, second, grid.masks[var] == LINE)
        for tally in self._tallies[var]:
            self._consult(grid, tally)

    def _consult(self, grid: Grid, tally: Tally) -> None:
        masks = grid.masks
        states = [masks[segment] for segment in tally.segments]
        if states.count(CROSS | LINE) != 2 or states.count(LINE) != tally.lines - 1:
            return
        one, other = across = tuple([segment for segment in tally.segments if masks[segment] == CROSS | LINE])
        if apart := {*self.beside[one]} ^ {*self.beside[other]}:
            first, second = sorted(apart)
            grid.store(self.links, first, (*self.links[first], Link(second, across, tally)))
            grid.store(self.links, second, (*self.links[second], Link(first, across, tally)))
            self._join(grid, first, second, True)

    def _join(self, grid: Grid, first: int, second: int, differ: bool) -> None:
        colour, members = self.colour, self._members
        kept, lost = colour[first] >> 1, colour[second] >> 1
        change = colour[first] ^ colour[second] ^ differ
        if kept == lost:
            if change:
                grid.signal((Faces, max(first, second)))
            return
        # The outside keeps its colour, and otherwise the larger group does, so that a face seldom changes.
        if lost == OUTSIDE or (kept != OUTSIDE and len(members[lost]) > len(members[kept])):
            kept, lost = lost, kept
        if kept != OUTSIDE:
            grid.store(members, kept, members[kept] + members[lost])
        for face in members[lost]:
            grid.store(colour, face, colour[face] ^ change)
            grid.signal((Faces, face))
