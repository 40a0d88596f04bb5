"""One way through a pearl, traced for as long as its line has no choice."""

from collections.abc import Iterable, Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Premise, Reason, Site, Watch, in_turn
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.lookahead import Failure, Stroke, look_ahead
from deduce.core.technique import Example, technique
from deduce.core.wording import chains, listed
from deduce.rules.loop.paths import CROSS, LINE, NONE, Paths
from deduce.rules.loop.single import UNKNOWN, crosses, marked
from deduce.rules.pearls.pearl import Arm, Pearl, necklace, on_grid, state

EXAMPLE = Example(
    "masyu",
    grid=". . . . . . / . . . . . . / . . . . B . / . . . . W . / . . . . . . / . . . . . .",
    marks="line: r1c5-r1c4-r1c3-r2c3-r3c3-r3c4-r3c5",
    finds="cross: r2c5-r3c5",
)

LONGEST = 8
"""A tracing holds no more segments than this."""
MOST_LINES = 3
MOST_ASIDES = 3
"""With more lines to pick up on the way, or more closed ways to explain, it is easier to read as a what-if."""
NEARBY = 3
"""A pearl is looked at again after a mark this many steps from it."""

Barred = dict[int, Reason]
"""Segments that a line cannot take. The words follow "would", and there are none where the picture says it all."""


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


@technique(
    tier=3,
    needs=Pearl,
    on=each_pearl_and_around,
    example=EXAMPLE,
    lookahead=True,
    formerly=("crowding", "black-facing-whites", "knock-on"),
    harder=lambda grid, pearl: ruled_out(grid, pearl, pushing=True),
)
def follow_through(grid: Grid, pearl: Pearl) -> Iterator[Deduction]:
    """A way through a pearl is ruled out if its line, followed while it has no choice, runs into trouble.

    A white pearl has two ways through, and a black one two choices for each leg. Trace one with your finger: on
    through any pearl that it meets, and along any corridor. It may join the two ends of a line, leave a white pearl
    with no turn, or fill the cells that a loose end or a pearl beside it needed.

    It is a tier harder when the line leaves such a neighbour a single way to go, and you must trace that too.
    """
    return ruled_out(grid, pearl, pushing=False)


def ruled_out(grid: Grid, pearl: Pearl, pushing: bool) -> Iterator[Deduction]:
    """The ways through a pearl that fail. With `pushing`, a neighbouring line with one way left is traced too."""
    for pair in pearl.choices():
        for arm in pair if state(grid, pair[0].near) == state(grid, pair[1].near) == UNKNOWN else ():
            if fails := look_ahead(grid, partial(Tracing, grid, pearl, arm, pushing)).failure:
                failure = fails()
                leads = [reason for _, reason in failure.strokes if reason.because]
                asides = [way for reason in (*leads, failure.end) for way in (reason.witness or {}).get("other", ())]
                if len(leads) <= MOST_LINES and len(asides) <= MOST_ASIDES:
                    yield Deduction(crosses(on_grid(arm.near)), partial(_why, grid, pearl, arm, failure))


def _why(grid: Grid, pearl: Pearl, arm: Arm, failure: Failure) -> Reason:
    runs: list[tuple[str, list[str]]] = [(f"{pearl.taking(arm)} would run", [])]
    for marks, reason in failure.strokes:
        if reason.because:
            runs.append((reason.because, []))
        runs[-1][1].extend(grid.names[segment] for segment, _ in marks)
    if (start := grid.names[on_grid(arm.near)[0]]) not in runs[0][1]:
        runs[0][1].insert(0, start)
    told = [Reason(f"{lead} {listed(chains(run))}") for lead, run in runs]
    whole = in_turn(*told, failure.reason(f"then {failure.end.because}"), pearl.reason(""))
    supposed, path = (failure.end.witness or {})["supposed"], [name for _, run in runs for name in run]
    return whole._replace(witness={"supposed": supposed, "nodes": [pearl.name], "path": path})


class Tracing:
    def __init__(self, grid: Grid, pearl: Pearl, arm: Arm, pushing: bool) -> None:
        self.grid, self.loop, self.masks = grid, pearl.loop, grid.masks
        self.far_end, self.arms_along = grid.tracker(Paths).far_end, necklace(grid, pearl.loop).along
        self.start, self.pushing = on_grid(arm.near)[0], pushing
        self.drawn: list[int] = []
        self.latest: list[int] = []
        """Those drawn since a line was last introduced."""

    def __iter__(self) -> Iterator[Stroke]:
        yield from self._run_on(self.start, Reason(""))
        for name, segments, grounds in self._neighbours():
            if left := self._sorted_out(segments, most=self.pushing):
                yield from self._forced(name, *left, grounds)

    def _run_on(self, segment: int, lead: Reason) -> Iterator[Stroke]:
        """Draw a segment, then on through the pearls that it meets, then on from each end that has no choice."""
        masks, far_end, loop = self.masks, self.far_end, self.loop
        due, ends = [(segment, lead)], []
        if lead.because:
            self.latest = []
        for segment, reason in due:
            if masks[segment] == UNKNOWN and len(self.drawn) < LONGEST:
                ends += [far_end[node] for node in loop.ends[segment]]
                self.drawn.append(segment)
                self.latest.append(segment)
                yield Stroke([(segment, LINE)], partial(_given, reason))
                due += [
                    (onward, Reason("", pearl.clues, [(segment, LINE)])) for pearl, onward in self._sent_on(segment)
                ]
        for end in reversed(dict.fromkeys(ends)):
            if far_end[end] != NONE:
                name, segments, grounds = self._loose_end(end)
                if left := self._sorted_out(segments, most=1):
                    goes_on = any(line in self.latest for line in loop.around[end])
                    yield from self._forced(name, *left, grounds, goes_on)

    def _forced(
        self, name: str, ways: list[int], barred: Barred, grounds: Reason, goes_on: bool = False
    ) -> Iterator[Stroke]:
        """A line or a pearl with one way left, or none. The line in hand needs no introduction as it `goes_on`."""
        asides = [f"{self.grid.names[way]}, which would {why.because}" for way, why in barred.items() if why.because]
        lead = f"{name} could not take {', or '.join(asides)}, and" if asides else name
        because = f"{lead} would have {'to run' if ways else 'nowhere to go'}"
        reasons = [grounds, *barred.values()]
        reason = Reason(
            "" if goes_on and ways and not asides else because,
            [clue for each in reasons for clue in each.clues],
            [premise for each in reasons for premise in each.premises],
            {"other": asides},
        )
        if ways:
            yield from self._run_on(ways[0], reason)
        else:
            yield Stroke([], partial(_given, reason))

    def _loose_end(self, end: int) -> tuple[str, list[int], Reason]:
        around = self.loop.around[end]
        line = next(segment for segment in around if self.masks[segment] == LINE)
        others = [segment for segment in around if segment != line]
        return f"the line at {self.loop.label(end)}", others, Reason("", premises=[(line, LINE)])

    def _neighbours(self) -> Iterator[tuple[str, list[int], Reason]]:
        """The loose ends and pearls beside the tracing: each one's name, and the segments of which it needs one."""
        loop, masks = self.loop, self.masks
        nodes = [node for segment in self.drawn for node in loop.ends[segment]]
        beside = dict.fromkeys(way for node in nodes for way in loop.around[node] if masks[way] == UNKNOWN)
        for end in dict.fromkeys(node for way in beside for node in loop.ends[way]):
            if self.far_end[end] not in (NONE, end) and end not in nodes:
                yield self._loose_end(end)
        for pearl in dict.fromkeys(pearl for way in beside for pearl, _ in self.arms_along[way]):
            for one, other in pearl.choices():
                if state(self.grid, one.near) == state(self.grid, other.near) == UNKNOWN:
                    yield pearl.label, on_grid(one.near, other.near), Reason("", pearl.clues)

    def _sent_on(self, segment: int) -> Iterator[tuple[Pearl, int]]:
        for pearl, arm in self.arms_along[segment]:
            if segment == arm.near and (onward := pearl.onward(arm)) is not None and self.masks[onward] != LINE:
                yield pearl, onward

    def _sorted_out(self, segments: Iterable[int], most: int) -> tuple[list[int], Barred] | None:
        """The segments that could still be drawn, unless there are more than `most`, and why the others could not."""
        ways: list[int] = []
        barred = {}
        for segment in segments:
            if why := self._blocked(segment) or self._objection(segment) or self._just_beyond(segment):
                barred[segment] = why
            elif len(ways) == most:
                return None
            else:
                ways.append(segment)
        return ways, barred

    def _blocked(self, segment: int) -> Reason | None:
        """What the loop itself has against a segment."""
        masks, loop = self.masks, self.loop
        if masks[segment] == CROSS:
            return Reason("", (), [(segment, CROSS)])
        one, other = loop.ends[segment]
        for node in (one, other):
            if self.far_end[node] == NONE:
                return Reason("", (), marked(masks, loop.around[node], LINE))
        if self.far_end[one] == other and (unmet := loop.objection(self.grid, ring := loop.stretch(masks, segment))):
            return Reason(f"close the loop {unmet.because}", unmet.clues, [*marked(masks, ring), *unmet.premises])
        return None

    def _objection(self, segment: int) -> Reason | None:
        for pearl, arm in self.arms_along[segment]:
            if objection := pearl.objection(self.masks, arm, segment):
                return objection
        return None

    def _just_beyond(self, segment: int) -> Reason | None:
        """What stands right behind the pearl, or the empty cell, that a segment leads to."""
        for pearl, onward in self._sent_on(segment):
            if why := self._blocked(onward):
                because = (
                    f"go on and {why.because}" if why.because else f"have no way on along {self.grid.names[onward]}"
                )
                return Reason(because, [*why.clues, *pearl.clues], why.premises)
        for node in self.loop.ends[segment]:
            if self.far_end[node] == node:
                premises: list[Premise] = []
                for other in self.loop.around[node]:
                    if other != segment:
                        if not (why := self._blocked(other)):
                            break
                        premises += why.premises
                else:
                    return Reason(f"run into a dead end at {self.loop.label(node)}", (), premises)
        return None


def _given(reason: Reason, _: list[Mark]) -> Reason:
    return reason
