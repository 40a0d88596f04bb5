"""One way through a pearl, pencilled in for as far as the line has no choice."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Premise, Reason, Site, Watch
from deduce.core.grid import Grid
from deduce.core.layer import ANY
from deduce.core.wording import chains, listed
from deduce.rules.loop.paths import CROSS, LINE, NONE, Paths
from deduce.rules.loop.single import UNKNOWN, crosses
from deduce.rules.pearls.clue import Arm, Pearl, necklace, on_grid, state

LONGEST = 8
"""A sketch holds no more segments than this."""
MOST_ASIDES = 2
"""An argument that has to explain more closed ways than this is left to a what-if."""
NEARBY = 3
"""A pearl is looked at again after a mark this many steps from it."""


class Obstacle(NamedTuple):
    """Why a line cannot go somewhere, or must."""

    words: str = ""
    """They follow "would"."""
    clues: Iterable[str] = ()
    premises: Iterable[Premise] = ()
    aside: str = ""
    """For a way that the line passes by: what the reader is told about it."""
    plain: bool = False
    """A cross or a full cell, which a reader sees without being told."""


class Sketch:
    """Lines in pencil over the grid, starting along one arm of a pearl."""

    def __init__(self, grid: Grid, pearl: Pearl, arm: Arm, longest: int) -> None:
        self.grid, self.loop, self.pearl, self.arm = grid, pearl.loop, pearl, arm
        self.arms_along = necklace(grid, pearl.loop).along
        self.longest = longest
        self.masks = grid.masks[:]
        self.far_end = grid.tracker(Paths).far_end[:]
        self.drawn: list[int] = []
        self.grounds: list[Obstacle] = []
        """Why the line had no choice."""
        self.trouble = self.follow(on_grid(arm.near))

    def fork(self) -> "Sketch":
        other = copy(self)
        other.masks, other.far_end = self.masks[:], self.far_end[:]
        other.drawn, other.grounds = self.drawn[:], self.grounds[:]
        return other

    def follow(self, due: list[int]) -> str | None:
        """Draw segments, and carry the line on while it has no choice. Tells what it runs into, after "would"."""
        ends: list[int] = []
        while (due or ends) and len(self.drawn) < self.longest:
            if not due:
                if self.far_end[end := ends.pop()] != NONE:
                    ways, grounds = self.ways_on(end)
                    if len(ways) < 2:
                        due, self.grounds = ways, self.grounds + grounds
                    if not ways:
                        return f"leave its end at {self.loop.label(end)} with no way on"
            elif self.masks[segment := due.pop()] != LINE:
                if obstacle := self._blocked(segment) or self._objection(segment):
                    self.drawn += [segment] if self.masks[segment] == UNKNOWN else []
                    self.grounds.append(obstacle)
                    return obstacle.words
                ends += self._draw(segment)
                for pearl, onward in self._sent_on(segment):
                    self.grounds.append(Obstacle(clues=pearl.clues))
                    due.append(onward)
        return None

    def _draw(self, segment: int) -> tuple[int, int]:
        """Gives the ends of the line that it is now part of."""
        far_end = self.far_end
        one, other = self.loop.ends[segment]
        first, last = far_end[one], far_end[other]
        far_end[one] = far_end[other] = NONE
        if first != other:
            far_end[first], far_end[last] = last, first
        self.masks[segment] = LINE
        self.drawn.append(segment)
        return first, last

    def _sent_on(self, segment: int) -> Iterator[tuple[Pearl, int]]:
        for pearl, arm in self.arms_along[segment]:
            if segment == arm.near and (onward := pearl.onward(arm)) is not None and self.masks[onward] != LINE:
                yield pearl, onward

    def _blocked(self, segment: int) -> Obstacle | None:
        """What the loop itself has against a segment."""
        masks, loop = self.masks, self.loop
        if masks[segment] == CROSS:
            return Obstacle(f"run into the cross at {self.grid.names[segment]}", (), [segment], plain=True)
        one, other = loop.ends[segment]
        for node in (one, other):
            if self.far_end[node] == NONE:
                lines = [line for line in loop.around[node] if masks[line] == LINE]
                return Obstacle(f"branch at {loop.label(node)}", (), lines, plain=True)
        if self.far_end[one] == other and (unmet := loop.objection(self.grid, ring := loop.stretch(masks, segment))):
            return Obstacle(f"close the loop {unmet.because}", unmet.clues, [*ring[1:], *unmet.premises])
        return None

    def _objection(self, segment: int) -> Obstacle | None:
        for pearl, arm in self.arms_along[segment]:
            if objection := pearl.objection(self.masks, arm, segment):
                return Obstacle(objection.because, objection.clues, objection.premises)
        return None

    def _just_beyond(self, segment: int) -> Obstacle | None:
        """What stands right behind the pearl, or the empty cell, that a segment leads to."""
        for pearl, onward in self._sent_on(segment):
            if obstacle := self._blocked(onward):
                return Obstacle(f"go on and {obstacle.words}", [*obstacle.clues, *pearl.clues], obstacle.premises)
        for node in self.loop.ends[segment]:
            if self.far_end[node] == node:
                premises: list[Premise] = []
                for other in self.loop.around[node]:
                    if other != segment:
                        if not (obstacle := self._blocked(other)):
                            break
                        premises += obstacle.premises
                else:
                    return Obstacle(f"run into a dead end at {self.loop.label(node)}", (), premises)
        return None

    def _sorted_out(self, segments: Iterable[int]) -> tuple[list[int], list[Obstacle]]:
        """The segments that could still be drawn, and why the others could not."""
        ways, grounds = [], []
        for segment in segments:
            if obstacle := self._blocked(segment) or self._objection(segment) or self._just_beyond(segment):
                aside = "" if obstacle.plain else f"{self.grid.names[segment]} would {obstacle.words}"
                grounds.append(obstacle._replace(aside=aside) if aside else obstacle)
            else:
                ways.append(segment)
        return ways, grounds

    def ways_on(self, end: int) -> tuple[list[int], list[Obstacle]]:
        around = self.loop.around[end]
        line = next(segment for segment in around if self.masks[segment] == LINE)
        ways, grounds = self._sorted_out(segment for segment in around if segment != line)
        return ways, [*grounds, Obstacle(premises=[line])]

    def neighbours(self) -> Iterator[tuple[str, list[int], list[Obstacle]]]:
        """The loose ends and pearls beside the sketch: each one's name, the ways left to it, and why no more."""
        loop, masks = self.loop, self.masks
        nodes = [node for segment in self.drawn for node in loop.ends[segment]]
        beside = dict.fromkeys(way for node in nodes for way in loop.around[node] if masks[way] == UNKNOWN)
        for end in dict.fromkeys(node for way in beside for node in loop.ends[way]):
            if self.far_end[end] not in (NONE, end):
                yield f"the line at {loop.label(end)}", *self.ways_on(end)
        for pearl in dict.fromkeys(pearl for way in beside for pearl, _ in self.arms_along[way]):
            for pair in pearl.choices():
                nears = on_grid(*(arm.near for arm in pair))
                if all(masks[near] == UNKNOWN for near in nears):
                    ways, grounds = self._sorted_out(nears)
                    yield pearl.label, ways, [*grounds, Obstacle(clues=pearl.clues)]

    def spelled(self, start: int = 0) -> str:
        return listed(chains(self.grid.names[segment] for segment in self.drawn[start:]))

    def ruled_out(self, outcome: str, more_grounds: Iterable[Obstacle] = ()) -> Iterator[Deduction]:
        """That the loop does not take this arm, given an outcome in words that follow "would"."""
        pearl, grounds = self.pearl, [*self.grounds, *more_grounds]
        asides = list(dict.fromkeys(ground.aside for ground in grounds if ground.aside))
        if len(asides) <= MOST_ASIDES:
            reason = Reason(
                f"{pearl.taking(self.arm)} would {outcome}" + (f" (since {listed(asides)})" if asides else ""),
                [pearl.name, *(clue for ground in grounds for clue in ground.clues)],
                [premise for ground in grounds for premise in ground.premises if premise not in self.drawn],
                {"nodes": [pearl.name], "path": [self.grid.names[segment] for segment in self.drawn]},
            )
            yield Deduction(crosses(on_grid(self.arm.near)), lambda: reason)


def sketches(grid: Grid, pearl: Pearl, longest: int = LONGEST) -> Iterator[Sketch]:
    """One for each way that the loop may still take at a pearl."""
    for pair in pearl.choices():
        if state(grid, pair[0].near) == state(grid, pair[1].near) == UNKNOWN:
            yield from (Sketch(grid, pearl, arm, longest) for arm in pair)


def each_pearl_and_around(board: Board) -> list[Site]:
    pearls = [rule for rule in board.rules if isinstance(rule, Pearl)]
    return [Site(pearl, board.lattice.places[pearl.node], list(_around(pearl))) for pearl in pearls]


def _around(pearl: Pearl) -> Iterator[Watch]:
    loop = pearl.loop
    for down in range(-NEARBY, NEARBY + 1):
        for right in range(abs(down) - NEARBY, NEARBY + 1 - abs(down)):
            if (node := loop.nodes.shift(pearl.node, down, right)) is not None:
                yield (Paths, node), ANY
                yield from ((segment, ANY) for segment in loop.around[node])
