"""Runs and rooms with few ways left to get their shaded cells, and the cells that would spoil each way."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from deduce.core.deduction import Premise, Reason, Why
from deduce.core.grid import Grid, view
from deduce.core.lattice import cell_set
from deduce.core.layer import ANY, bits
from deduce.core.wording import indefinite, listed
from deduce.rules.numbers.count import Count
from deduce.rules.shading.cells import open_in, opened, shaded_noun, undecided_in
from deduce.rules.shading.runs import Span, from_to
from deduce.rules.shading.walls import Walls

from .patterns import MOST_NAMED, gaps_in, listing, open_runs, rooms_of, spelled, why_left

LISTED = range(2, 9)


class Choice(NamedTuple):
    ways: dict[int, int]
    """Each way as the cells that it shades, with the cells that would spoil it if they were shaded."""
    why: Why
    """That one of them is taken."""
    at_risk: int
    """The cells that spoil any."""
    room: int
    """Its room's undecided cells, or none for a run."""


class Choices:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.walls = grid, grid.tracker(Walls)
        self.undecided = cell_set(undecided_in(grid, grid.lattice.cells))
        self.nearly_full: dict[int, Count] = {}
        """By cell, the rooms that can take just one more."""
        self._spoilers: dict[int, int] = {}
        rooms = rooms_of(grid.board)
        for room in rooms:
            if room.clue.room(grid) == 1:
                self.nearly_full |= dict.fromkeys(room.clue.free(grid), room.clue)
        self.every: list[Choice] = []
        for span in (span for rule in open_runs(grid.board) for span in rule.spans):
            if not (gaps := gaps_in(grid, span)) & ~self.undecided and 1 < gaps.bit_count() <= MOST_NAMED:
                self._add([1 << cell for cell in bits(gaps)], partial(self._why_run, span))
        for room in rooms:
            if 1 < len((found := listing(grid, room, LISTED)).left) <= MOST_NAMED:
                self._add(found.left, partial(why_left, grid, found), found.free)

    def _add(self, ways: Sequence[int], why: Why, room: int = 0) -> None:
        spoilers = {way: self._spoiling(way) for way in ways}
        self.every.append(Choice(spoilers, why, reduce(or_, spoilers.values()), room))

    def _spoiling(self, way: int) -> int:
        if way not in self._spoilers:
            grid, cells = self.grid, [*bits(way)]
            rivals = grid.lattice.border(way) | cell_set(self.walls.rivals(grid, *cells))
            if count := self.nearly_full.get(cells[0]):
                rivals |= cell_set(count.variables)
            self._spoilers[way] = rivals & self.undecided & ~way
        return self._spoilers[way]

    def _why_run(self, span: Span) -> Reason:
        grid = self.grid
        where = f"{indefinite(shaded_noun(grid.board))} in {grid.named(bits(gaps_in(grid, span)), 'or')}"
        because = f"the run {from_to(grid, span)} [needs|would need] {where}"
        return Reason(because, (), opened(open_in(grid, span)), {"area": [grid.names[cell] for cell in span]})

    def clashes(self, supposed: int, way: int) -> bool:
        """Whether a way cannot be taken beside these cells, which are all shaded together."""
        return bool(self._spoiling(way) & supposed) or self.walls.would_close([*bits(supposed | way)])

    def near(self, way: int) -> list[Choice]:
        """The choices with a way that one of these cells spoils."""
        return [choice for choice in self.every if choice.at_risk & way]

    def why_spoilt(self, subject: str, supposed: int, ways: Sequence[int], also: int = 0) -> Reason:
        """ "r2c2 would touch r2c3 and close a wall with r3c3". Cells that are `also` supposed may join the wall."""
        grid = self.grid
        touched = [way for way in ways if grid.lattice.border(way) & supposed]
        rooms = {way: self.nearly_full.get(way.bit_length() - 1) for way in ways if way not in touched}
        filled = {way: count for way, count in rooms.items() if count and cell_set(count.variables) & supposed & ~way}
        walled = [way for way in rooms if way not in filled]
        walls = [self.walls.closed_by([*bits(supposed | also | way)]) for way in walled]
        counts = list(dict.fromkeys(filled.values()))
        harms = [f"touch {spelled(grid, touched, 'and')}"] * bool(touched)
        harms += [f"close a wall with {spelled(grid, walled)}"] * bool(walled)
        harms += [f"use up {listed(count.number.label for count in counts)}"] * bool(counts)
        premises: list[Premise] = [mark for wall in walls for mark in wall.built(grid)]
        return Reason(
            f"{subject} would {listed(harms)}",
            [clue for count in counts for clue in count.clues],
            premises + [mark for count in counts for mark in count.allows(grid)[1]],
            {"wall": walls[0].witness(grid)["wall"]} if walls else None,
        )


def second(reason: Reason) -> Reason:
    """Drawn in the other colour."""
    return reason._replace(witness={"other": (reason.witness or {})["area"]})


@view(lambda cells: [(cell, ANY) for cell in cells])
def _choices(grid: Grid, cells: range) -> Choices:
    return Choices(grid)


def choices(grid: Grid) -> Choices:
    return _choices(grid, grid.lattice.cells)
