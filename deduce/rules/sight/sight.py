"""A number counts the open cells in sight along its row and column, itself included."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any

from deduce.core.board import Board
from deduce.core.cnf import TRUE, Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid, Tracker
from deduce.core.layer import ANY
from deduce.core.phrase import mention
from deduce.core.rule import Rule
from deduce.core.trace import Witness
from deduce.core.wording import counted, indefinite, listed
from deduce.rules.shading.cells import OPEN, is_undecided, noun
from deduce.rules.shading.colours import cells_of
from deduce.rules.sight.arms import Arm, Outlook, blocked, seen

TIGHT = "counting decides something"


class Sight(Rule):
    """As a need it stands for a count of open cells that includes the clue's own. It asks nothing of that cell."""

    def __init__(self, board: Board, cell: int, number: int, colour: int = OPEN, itself: bool = True) -> None:
        self.board, self.cell, self.number, self.colour = board, cell, number, colour
        self.own = ("itself",) if itself else ()
        """Its own cell, as an item in a list of what it sees."""
        self.beyond = number - itself
        """How many cells its arms add up to."""
        self.is_variant = colour != OPEN or not itself
        self.form = (colour, itself) if self.is_variant else None
        self.name = board.names[cell]
        self.label = mention(f"the {number}", f"in {self.name}")
        self.clues = (self.name,)
        self.statement = (
            f"A number counts the {noun(board, colour, plural=True)} that it sees along its row and column, "
            f"up to {indefinite(noun(board, ~colour))} or the border, itself {'included' if itself else 'left out'}."
        )
        # Cells further off than this cannot matter: an arm that long has already seen too much.
        self.rays = [board.lattice.ray(cell, heading)[: self.beyond + 1] for heading in range(4)]
        self.place = board.places[cell]

    def holds(self, answer: Answer) -> bool:
        counts = cells_of(self.board, answer, self.colour).__contains__
        arms = (takewhile(counts, self.board.lattice.ray(self.cell, heading)) for heading in range(4))
        return sum(len(list(arm)) for arm in arms) == self.beyond

    def blank_outlook(self) -> Outlook:
        rays = enumerate(self.rays)
        arms = tuple(Arm(heading, ray, 0, len(ray), (2 << len(ray)) - 1, self.colour) for heading, ray in rays)
        return Outlook(arms, self.beyond, sum(map(len, self.rays)) - self.beyond)

    def total(self, lengths: Iterable[int]) -> int:
        """What it counts with arms of these lengths."""
        return len(self.own) + sum(lengths)

    def lines(self, grid: Grid, lengths: Iterable[int]) -> Witness:
        """Sight lines of these lengths, one for each heading."""
        ends = [ray[length - 1] for ray, length in zip(self.rays, lengths, strict=True) if length]
        return {"sight": [[self.name, grid.names[end]] for end in ends]}

    def trackers(self, grid: Grid) -> list[Tracker]:
        return [Outlooks(grid, self.form)] if self is next(_of_form(grid.board, self.form)) else []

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
        because = f"{self.label} [sees|would see] at least {counted(self.total(lengths), 'cell')}"
        return Reason(because, self.clues, seen(arms), self.lines(grid, lengths))

    def _sees_too_little(self, grid: Grid, arms: Sequence[Arm]) -> Reason:
        lengths = [arm.longest for arm in arms]
        because = f"{self.label} [can|could] see only {counted(self.total(lengths), 'cell')}"
        return Reason(because, self.clues, blocked(arms), self.lines(grid, lengths))

    def encode(self, cnf: Cnf) -> None:
        visible = []
        for ray in self.rays:
            clear = TRUE
            for cell in ray:
                clear = cnf.all_of([clear, cnf.has(cell, self.colour)])
                visible.append(clear)
        cnf.exactly(visible, self.beyond)

    def worked(self, grid: Grid) -> Reason:
        """Of all the clues, the one with most sight lines that end at a shaded cell: it shows the rule best."""
        clue = max(
            _of_form(grid.board, self.form),
            key=lambda clue: len(blocked(arm for arm in outlook(grid, clue).arms if arm.longest)),
        )
        up, right, down, left = lengths = [arm.shortest for arm in outlook(grid, clue).arms]
        ways = {"above": up, "to the left": left, "to the right": right, "below": down}
        sight = listed([*(f"{cells} {way}" for way, cells in ways.items() if cells), *clue.own])
        terms = [*filter(None, ways.values()), *[1] * len(clue.own)]
        because = f"{clue.label} sees {sight or 'nothing'}: {' + '.join(map(str, terms or [0]))} = {clue.number}"
        return Reason(because, clue.clues, witness=clue.lines(grid, lengths))


def _of_form(board: Board, form: Hashable) -> Iterator[Sight]:
    return (rule for rule in board.rules if isinstance(rule, Sight) and rule.form == form)


class Outlooks(Tracker):
    """Every clue's outlook. A clue is signalled when its outlook changes, and again as TIGHT if it then is."""

    def __init__(self, grid: Grid, form: Hashable) -> None:
        cells, clues = grid.lattice.cells, _of_form(grid.board, form)
        self.key = form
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
            if (after := before.marked(heading, length, not mask & clue.colour)) is not before:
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
    found: Outlook = grid.tracker(Outlooks, clue.form).by_cell[clue.cell]
    return found


def each_sight(board: Board) -> list[Site]:
    """Every clue, woken by a mark within its reach."""
    return [Site(clue, clue.place, [(clue, ANY)]) for clue in board.rules_of(Sight)]


def each_tight_sight(board: Board) -> list[Site]:
    """Every clue of any form, woken only when plain counting has something to say."""
    return [site for clue in board.forms_of(Sight) for site in clue.checks()]
