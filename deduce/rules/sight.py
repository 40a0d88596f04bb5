"""A number counts the open cells in sight along its row and column, itself included."""

from collections.abc import Iterable
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.cnf import TRUE, Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.grid import Grid, view
from deduce.core.layer import ANY, Mark
from deduce.core.rule import Rule
from deduce.core.trace import Witness
from deduce.core.wording import counted
from deduce.rules.shading import OPEN, SHADED, opened, shaded, shaded_noun

TOWARDS = ("above", "to the right", "below", "to the left")


class Arm(NamedTuple):
    """What a clue can see in one direction."""

    heading: int
    cells: range
    shortest: int
    """The open cells that it sees already."""
    longest: int
    """The cells before the first shaded one or the border."""

    def seen(self) -> list[Mark]:
        """Why it is no shorter."""
        return opened(self.cells[: self.shortest])

    def blocked(self) -> list[Mark]:
        """Why it is no longer."""
        return shaded(self.cells[self.longest : self.longest + 1])


class Sight(Rule):
    def __init__(self, board: Board, cell: int, number: int) -> None:
        self.cell, self.number = cell, number
        self.name = board.names[cell]
        self.label = f"the {number} in {self.name}"
        self.clues = (self.name,)
        self.statement = (
            "A number counts the open cells that it sees along its row and column, "
            f"up to a {shaded_noun(board)} or the border, itself included."
        )
        # Cells further off than this cannot matter: an arm that long has already seen too much.
        self.rays = [board.lattice.ray(cell, heading)[:number] for heading in range(4)]
        self.site = Site(self, board.places[cell], self.watched())

    def watched(self) -> list[Mark]:
        return [(cell, ANY) for ray in self.rays for cell in ray]

    def lines(self, grid: Grid, lengths: Iterable[int]) -> Witness:
        """Sight lines of these lengths, one for each heading."""
        ends = [ray[length - 1] for ray, length in zip(self.rays, lengths, strict=True) if length]
        return {"sight": [[self.name, grid.names[end]] for end in ends]}

    def checks(self) -> list[Site]:
        return [self.site]

    def breach(self, grid: Grid, subject: object) -> Why | None:
        up, right, down, left = four = arms(grid, self)
        if 1 + up.shortest + right.shortest + down.shortest + left.shortest > self.number:
            return lambda: self._sees_too_much(grid, four)
        if 1 + up.longest + right.longest + down.longest + left.longest < self.number:
            return lambda: self._sees_too_little(grid, four)
        return None

    def _sees_too_much(self, grid: Grid, four: list[Arm]) -> Reason:
        lengths = [arm.shortest for arm in four]
        because = f"{self.label} [sees|would see] at least {counted(1 + sum(lengths), 'cell')}"
        return Reason(because, self.clues, [mark for arm in four for mark in arm.seen()], self.lines(grid, lengths))

    def _sees_too_little(self, grid: Grid, four: list[Arm]) -> Reason:
        lengths = [arm.longest for arm in four]
        because = f"{self.label} [can|could] see only {counted(1 + sum(lengths), 'cell')}"
        return Reason(because, self.clues, [mark for arm in four for mark in arm.blocked()], self.lines(grid, lengths))

    def encode(self, cnf: Cnf) -> None:
        in_sight = []
        for ray in self.rays:
            clear = TRUE
            for cell in ray:
                clear = cnf.all_of([clear, cnf.has(cell, OPEN)])
                in_sight.append(clear)
        cnf.exactly(in_sight, self.number - 1)

    def worked(self, grid: Grid) -> Reason:
        lengths = [arm.shortest for arm in arms(grid, self)]
        up, right, down, left = lengths
        because = (
            f"{self.label} sees {up} above, {left} to the left, {right} to the right, {down} below and itself: "
            f"{up} + {left} + {right} + {down} + 1 = {self.number}"
        )
        return Reason(because, self.clues, witness=self.lines(grid, lengths))


@view(Sight.watched)
def arms(grid: Grid, clue: Sight) -> list[Arm]:
    masks = grid.masks
    four = []
    for heading, ray in enumerate(clue.rays):
        shortest = longest = 0
        for cell in ray:
            if masks[cell] == SHADED:
                break
            if shortest == longest and not masks[cell] & SHADED:
                shortest += 1
            longest += 1
        four.append(Arm(heading, ray, shortest, longest))
    return four


def each_sight(board: Board) -> list[Site]:
    return [clue.site for clue in board.rules_of(Sight)]
