"""White and black pearls, which say where the loop goes straight and where it turns."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.cnf import FALSE, Cnf
from deduce.core.deduction import Premise, Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid, view
from deduce.core.lattice import DOWN, LEFT, RIGHT, UP
from deduce.core.layer import ANY, Mark
from deduce.core.phrase import mention
from deduce.core.rule import Rule
from deduce.rules.loop.paths import CROSS, LINE
from deduce.rules.loop.single import ON, Loop, Straight

AXES = ((LEFT, RIGHT), (UP, DOWN))
WAY = ("up", "right", "down", "left")
ALONG = ("along its column", "along its row") * 2
"""By heading."""


class Arm(NamedTuple):
    """The two segments straight ahead of a pearl. What is beyond the border is None."""

    heading: int
    near: int | None
    cell: int | None
    """The pearl's neighbour, between the two segments."""
    far: int | None
    sides: tuple[int, ...]
    """The segments by which the loop could turn in that neighbour."""


def state(grid: Grid, segment: int | None) -> int:
    """A segment's mask. Beyond the border there are only crosses."""
    return CROSS if segment is None else grid.masks[segment]


def on_grid(*segments: int | None) -> list[int]:
    return [segment for segment in segments if segment is not None]


class Pearl(Rule):
    colour: str

    def __init__(self, loop: Loop, node: int) -> None:
        self.loop, self.node = loop, node
        self.name = loop.nodes.names[node]
        self.label = mention(f"the {self.colour} pearl", f"in {self.name}")
        self.clues = (self.name,)
        self.visit = loop.visit(node)
        self.arms = [self._arm(heading) for heading in range(4)]
        self.axes = [(self.arms[one], self.arms[other]) for one, other in AXES]

    def _arm(self, heading: int) -> Arm:
        if (near := self.loop.towards[self.node][heading]) is None:
            return Arm(heading, None, None, None, ())
        cell = self.loop.beyond(self.node, near)
        onward = self.loop.towards[cell]
        return Arm(heading, near, cell, onward[heading], tuple(on_grid(onward[heading ^ 1], onward[heading ^ 3])))

    def pearl_at(self, grid: Grid, down: int, right: int) -> "Pearl | None":
        node = self.loop.nodes.shift(self.node, down, right)
        return None if node is None else necklace(grid, self.loop).at.get(node)

    @abstractmethod
    def onward(self, arm: Arm) -> int | None:
        """The segment that a line along the arm's near one must go on to."""

    @abstractmethod
    def objection(self, masks: Sequence[int], arm: Arm, segment: int) -> Reason | None:
        """Why the lines drawn so far forbid one along this segment of an arm, in words that follow "would"."""

    @abstractmethod
    def choices(self) -> list[tuple[Arm, Arm]]:
        """Pairs of arms. The loop takes just one of each pair."""

    @abstractmethod
    def taking(self, arm: Arm) -> str:
        """ "a leg going up from the black pearl in r3c3"."""

    def site(self, sides: bool = False) -> Site:
        segments = [s for arm in self.arms for s in on_grid(arm.near, arm.far, *(arm.sides if sides else ()))]
        return Site(self, self.loop.nodes.places[self.node], [(segment, ANY) for segment in segments])

    def reason(self, because: str, premises: Iterable[Premise] = (), others: Iterable["Pearl"] = ()) -> Reason:
        names = [self.name, *(other.name for other in others)]
        return Reason(because, names, premises, {"nodes": names})

    def givens(self) -> list[Mark]:
        return [(self.visit, ON)]

    def checks(self) -> list[Site]:
        return [self.site()]

    def _literals(self, cnf: Cnf) -> Iterator[list[int]]:
        """For each axis, whether its four segments are lines, from one end to the other."""
        for one, other in self.axes:
            yield [FALSE if s is None else cnf.has(s, LINE) for s in (one.far, one.near, other.near, other.far)]


class WhitePearl(Pearl, Straight):
    colour = "white"
    statement = "The loop goes straight through every white pearl, and turns just before it, just after it or both."

    def onward(self, arm: Arm) -> int | None:
        return self.arms[arm.heading ^ 2].near

    def objection(self, masks: Sequence[int], arm: Arm, segment: int) -> Reason | None:
        if segment == arm.near:
            for side in (self.arms[arm.heading ^ 1].near, self.arms[arm.heading ^ 3].near):
                if side is not None and masks[side] == LINE:
                    return Reason(f"turn at {self.label}", self.clues, [side])
        opposite = self.arms[arm.heading ^ 2]
        others = [arm.near if segment == arm.far else arm.far, opposite.far]
        if all(other is not None and masks[other] == LINE for other in others):
            return Reason(f"give {self.label} no turn", self.clues, on_grid(*others))
        return None

    def choices(self) -> list[tuple[Arm, Arm]]:
        return [(self.arms[LEFT], self.arms[UP])]

    def taking(self, arm: Arm) -> str:
        return f"a line {'across' if arm.heading % 2 else 'down through'} {self.label}"

    def holds(self, answer: Answer) -> bool:
        beside = self.loop.joined(answer, self.node)
        return self.loop.goes_straight(answer, self.node) and not all(
            self.loop.goes_straight(answer, n) for n in beside
        )

    def breach(self, grid: Grid, subject: object) -> Why | None:
        for one, other in self.axes:
            near = state(grid, one.near), state(grid, other.near)
            if near in ((LINE, CROSS), (CROSS, LINE)):
                because = f"the loop [cannot|could not] go straight through {self.label}"
                return partial(self.reason, because, on_grid(one.near, other.near))
            if near == (LINE, LINE) and state(grid, one.far) == state(grid, other.far) == LINE:
                because = f"the loop [turns|would turn] on neither side of {self.label}"
                return partial(self.reason, because, on_grid(one.far, one.near, other.far))
        return None

    def encode(self, cnf: Cnf) -> None:
        for before, first, second, after in self._literals(cnf):
            cnf.add([-first, second])
            cnf.add([first, -second])
            cnf.add([-before, -first, -after])

    def worked(self, grid: Grid) -> Reason:
        axis = next(axis for axis in self.axes if state(grid, axis[0].near) == LINE)
        turn = next(arm.cell for arm in axis if state(grid, arm.far) != LINE and arm.cell is not None)
        return self.reason(
            f"the loop goes straight through {self.label}, and turns next to it in {self.loop.label(turn)}"
        )


class BlackPearl(Pearl):
    colour = "black"
    statement = "The loop turns at every black pearl. Both legs of that turn go straight through the next cell."

    def onward(self, arm: Arm) -> int | None:
        return arm.far

    def objection(self, masks: Sequence[int], arm: Arm, segment: int) -> Reason | None:
        if segment != arm.near:
            return None
        if (behind := self.arms[arm.heading ^ 2].near) is not None and masks[behind] == LINE:
            return Reason(f"go straight through {self.label}", self.clues, [behind])
        for side in arm.sides:
            if masks[side] == LINE:
                return Reason(f"turn next to {self.label}", self.clues, [side])
        return None

    def choices(self) -> list[tuple[Arm, Arm]]:
        return self.axes

    def taking(self, arm: Arm) -> str:
        return f"a leg going {WAY[arm.heading]} from {self.label}"

    def holds(self, answer: Answer) -> bool:
        beside = self.loop.joined(answer, self.node)
        turns = len(beside) == 2 and not self.loop.goes_straight(answer, self.node)
        return turns and all(self.loop.goes_straight(answer, node) for node in beside)

    def breach(self, grid: Grid, subject: object) -> Why | None:
        for one, other in self.axes:
            if state(grid, one.near) == state(grid, other.near) == LINE:
                because = f"the loop [goes|would go] straight through {self.label}"
                return partial(self.reason, because, on_grid(one.near, other.near))
        for arm in self.arms:
            if state(grid, arm.near) == LINE and state(grid, arm.far) == CROSS:
                because = f"the leg that goes {WAY[arm.heading]} from {self.label} [is|would be] only one cell long"
                return partial(self.reason, because, on_grid(arm.near, arm.far))
        return None

    def encode(self, cnf: Cnf) -> None:
        for before, first, second, after in self._literals(cnf):
            cnf.add([-first, -second])
            cnf.add([-first, before])
            cnf.add([-second, after])

    def worked(self, grid: Grid) -> Reason:
        first, second = (WAY[arm.heading] for arm in self.arms if state(grid, arm.near) == LINE)
        return self.reason(f"the loop turns at {self.label}, and runs two cells {first} and two cells {second} from it")

    def turned_away(self, arm: Arm) -> list[Mark]:
        """The marks for having no leg along this arm, and so one the opposite way."""
        opposite = self.arms[arm.heading ^ 2]
        return [*self.loop.lines(on_grid(opposite.near, opposite.far)), *((near, CROSS) for near in on_grid(arm.near))]


class Necklace(NamedTuple):
    """All the pearls of a board."""

    at: dict[int, Pearl]
    along: dict[int, list[tuple[Pearl, Arm]]]
    """For a segment, the arms that it is part of."""


@view(lambda loop: ())
def necklace(grid: Grid, loop: Loop) -> Necklace:
    pearls = [rule for rule in loop.board.rules if isinstance(rule, Pearl)]
    along: dict[int, list[tuple[Pearl, Arm]]] = {segment: [] for segment in loop.ends}
    for pearl in pearls:
        for arm in pearl.arms:
            for segment in on_grid(arm.near, arm.far):
                along[segment].append((pearl, arm))
    return Necklace({pearl.node: pearl for pearl in pearls}, along)


def each_white(board: Board) -> list[Site]:
    return [pearl.site() for pearl in board.rules_of(WhitePearl)]


def each_black(board: Board) -> list[Site]:
    return [pearl.site(sides=True) for pearl in board.rules_of(BlackPearl)]


def each_black_once(board: Board) -> list[Site]:
    """For patterns in the print, which no mark can bring about."""
    return [site._replace(watch=()) for site in each_black(board)]
