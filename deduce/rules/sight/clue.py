"""A number counts the open cells in sight along its row and column, itself included."""

from collections.abc import Iterable, Sequence
from typing import Any

from deduce.core.board import Board
from deduce.core.cnf import TRUE, Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.grid import Grid, Tracker
from deduce.core.layer import ANY
from deduce.core.phrase import mention
from deduce.core.rule import Rule
from deduce.core.trace import Witness
from deduce.core.wording import counted
from deduce.rules.shading.cells import OPEN, SHADED, is_undecided, shaded_noun
from deduce.rules.sight.arms import Arm, Outlook, blocked, seen

TIGHT = "counting decides something"


class Sight(Rule):
    def __init__(self, board: Board, cell: int, number: int) -> None:
        self.cell, self.number = cell, number
        self.name = board.names[cell]
        self.label = mention(f"the {number}", f"in {self.name}")
        self.clues = (self.name,)
        self.statement = (
            "A number counts the open cells that it sees along its row and column, "
            f"up to a {shaded_noun(board)} or the border, itself included."
        )
        # Cells further off than this cannot matter: an arm that long has already seen too much.
        self.rays = [board.lattice.ray(cell, heading)[:number] for heading in range(4)]
        self.place = board.places[cell]

    def blank_outlook(self) -> Outlook:
        arms = tuple(Arm(heading, ray, 0, len(ray), (2 << len(ray)) - 1) for heading, ray in enumerate(self.rays))
        return Outlook(arms, self.number - 1, 1 + sum(map(len, self.rays)) - self.number)

    def lines(self, grid: Grid, lengths: Iterable[int]) -> Witness:
        """Sight lines of these lengths, one for each heading."""
        ends = [ray[length - 1] for ray, length in zip(self.rays, lengths, strict=True) if length]
        return {"sight": [[self.name, grid.names[end]] for end in ends]}

    def trackers(self, grid: Grid) -> list[Tracker]:
        return [Outlooks(grid)] if self is grid.board.rule(Sight) else []

    def checks(self) -> list[Site]:
        return [Site(self, self.place, [((self, TIGHT), ANY)])]

    def breach(self, grid: Grid, subject: object) -> Why | None:
        arms, missing, spare = outlook(grid, self)
        if missing < 0:
            return lambda: self._sees_too_much(grid, arms)
        if spare < 0:
            return lambda: self._sees_too_little(grid, arms)
        return None

    def _sees_too_much(self, grid: Grid, arms: Sequence[Arm]) -> Reason:
        lengths = [arm.shortest for arm in arms]
        because = f"{self.label} [sees|would see] at least {counted(1 + sum(lengths), 'cell')}"
        return Reason(because, self.clues, seen(arms), self.lines(grid, lengths))

    def _sees_too_little(self, grid: Grid, arms: Sequence[Arm]) -> Reason:
        lengths = [arm.longest for arm in arms]
        because = f"{self.label} [can|could] see only {counted(1 + sum(lengths), 'cell')}"
        return Reason(because, self.clues, blocked(arms), self.lines(grid, lengths))

    def encode(self, cnf: Cnf) -> None:
        visible = []
        for ray in self.rays:
            clear = TRUE
            for cell in ray:
                clear = cnf.all_of([clear, cnf.has(cell, OPEN)])
                visible.append(clear)
        cnf.exactly(visible, self.number - 1)

    def worked(self, grid: Grid) -> Reason:
        """Of all the clues, the one with most sight lines that end at a shaded cell: it shows the rule best."""
        clue = max(
            grid.board.rules_of(Sight),
            key=lambda clue: len(blocked(arm for arm in outlook(grid, clue).arms if arm.longest)),
        )
        up, right, down, left = lengths = [arm.shortest for arm in outlook(grid, clue).arms]
        because = (
            f"{clue.label} sees {up} above, {left} to the left, {right} to the right, {down} below and itself: "
            f"{up} + {left} + {right} + {down} + 1 = {clue.number}"
        )
        return Reason(because, clue.clues, witness=clue.lines(grid, lengths))


class Outlooks(Tracker):
    """Every clue's outlook. A clue is signalled when its outlook changes, and again as TIGHT if it then is."""

    def __init__(self, grid: Grid) -> None:
        cells, clues = grid.lattice.cells, grid.board.rules_of(Sight)
        self.watch = [(cell, ANY) for cell in cells]
        self.by_cell: list[Any] = [None] * len(cells)
        self.in_line: list[list[tuple[Sight, int, int]]] = [[] for _ in cells]
        """For each cell, the clues with an arm that it could cap: with that arm's heading and length."""
        for clue in clues:
            self.by_cell[clue.cell] = clue.blank_outlook()
            for heading, ray in enumerate(clue.rays):
                for length, cell in enumerate(ray):
                    self.in_line[cell].append((clue, heading, length))

    def follow(self, grid: Grid, var: int) -> None:
        if is_undecided(mask := grid.masks[var]):
            return
        for clue, heading, length in self.in_line[var]:
            before = self.by_cell[clue.cell]
            if (after := before.marked(heading, length, mask == SHADED)) is not before:
                grid.store(self.by_cell, clue.cell, after)
                grid.signal(clue)
                if after.is_tight:
                    grid.signal((clue, TIGHT))

    def reaching(self, cell: int) -> list[Sight]:
        """The clues that have a cell within reach."""
        by_cell = self.by_cell
        return [
            clue for clue, heading, length in self.in_line[cell] if length < by_cell[clue.cell].arms[heading].longest
        ]

    def supposing(self, caps: Iterable[int], opens: Iterable[int]) -> dict[Sight, Outlook]:
        """The outlooks that would change if these undecided cells were shaded and those open."""
        changed: dict[Sight, Outlook] = {}
        for cells, is_shaded in ((opens, False), (caps, True)):
            for cell in cells:
                for clue, heading, length in self.in_line[cell]:
                    before = changed.get(clue) or self.by_cell[clue.cell]
                    if (after := before.marked(heading, length, is_shaded)) is not before:
                        changed[clue] = after
        return changed


def outlook(grid: Grid, clue: Sight) -> Outlook:
    found: Outlook = grid.tracker(Outlooks).by_cell[clue.cell]
    return found


def each_sight(board: Board) -> list[Site]:
    """Every clue, woken by a mark within its reach."""
    return [Site(clue, clue.place, [(clue, ANY)]) for clue in board.rules_of(Sight)]


def each_tight_sight(board: Board) -> list[Site]:
    """Every clue, woken only when plain counting has something to say."""
    return [site for clue in board.rules_of(Sight) for site in clue.checks()]
