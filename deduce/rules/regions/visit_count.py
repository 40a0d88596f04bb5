"""A number that counts the cells the loop visits in a region."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import partial

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Premise, Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.phrase import Argument, mention
from deduce.core.rule import Rule
from deduce.core.trace import Witness
from deduce.core.wording import counted
from deduce.rules.loop.single import OFF, ON
from deduce.rules.regions.parts import Part, PrintedRegions, Regions
from deduce.rules.regions.passage import cells_marked, cells_named, unvisited, visited


class VisitCount(Rule):
    """The number need only be known to lie between two bounds. Subclasses say where it comes from."""

    site: Site
    """Its subject is this rule. It wakes when the number, the part or the loop in the part changes."""

    def __init__(self, board: Board, regions: Regions, cell: int) -> None:
        self.regions, self.cell = regions, cell
        self.name = board.lattice.names[cell]
        self.clues = (self.name,)

    @abstractmethod
    def bounds(self, grid: Grid) -> tuple[int, int]:
        """The least and the most that the number can be."""

    @abstractmethod
    def label(self, grid: Grid) -> str:
        """ "the 4 in r2c3"."""

    def at_least(self, least: int) -> list[Mark]:
        """The premises for the number being no smaller."""
        return []

    def at_most(self, most: int) -> list[Mark]:
        """The premises for the number being no larger."""
        return []

    def part(self, grid: Grid) -> Part:
        part = self.regions.part(grid, self.cell)
        assert part, "the layout puts a count's cell in a region"
        return part

    def needs(self, grid: Grid, rest: str, premises: Iterable[Premise], witness: Witness, gist: str = "") -> Reason:
        """An argument that starts from the number's lower bound. Its gist reads on from the number's name."""
        least, most = self.bounds(grid)
        start = f"{self.label(grid)} needs {'at least ' * (least < most)}{counted(least, 'cell')}"
        return Reason(self._argued(grid, start + rest, gist), self.clues, [*self.at_least(least), *premises], witness)

    def allows(self, grid: Grid, rest: str, premises: Iterable[Premise], witness: Witness, gist: str = "") -> Reason:
        """An argument that starts from the number's upper bound."""
        least, most = self.bounds(grid)
        start = f"{self.label(grid)} allows {'at most' if least < most else 'only'} {counted(most, 'cell')}"
        return Reason(self._argued(grid, start + rest, gist), self.clues, [*self.at_most(most), *premises], witness)

    def _argued(self, grid: Grid, whole: str, gist: str) -> Argument:
        return Argument(whole, gist=gist and f"{self.label(grid)} {gist}")

    def checks(self) -> list[Site]:
        return [self.site]

    def breach(self, grid: Grid, subject: object) -> Why | None:
        part, (least, most) = self.part(grid), self.bounds(grid)
        masks = grid.masks
        visits = [masks[visit] for visit in part.visits.values()]
        if visits.count(ON) > most:
            return partial(self._too_many, grid, part, most)
        if part.closed and len(visits) - visits.count(OFF) < least:
            return partial(self._too_few, grid, part)
        return None

    def _too_many(self, grid: Grid, part: Part, most: int) -> Reason:
        on = cells_marked(grid, part, ON)[: most + 1]
        rest = f", but the loop [visits|would visit] {cells_named(grid, on)}"
        return self.allows(grid, rest, [*visited(part, on), *part.premises()], part.witness(grid, nodes=on))

    def _too_few(self, grid: Grid, part: Part) -> Reason:
        off = cells_marked(grid, part, OFF)
        rest = f", but its region [has|would have] only {len(part.cells) - len(off)} to offer"
        return self.needs(grid, rest, [*unvisited(part, off), *part.whole()], part.witness(grid))

    def worked(self, grid: Grid) -> Reason:
        part = self.part(grid)
        on = [cell for cell in part.cells if part.loop.required(grid, cell)]
        because = f"{self.label(grid)} counts the cells of its region that the loop visits: {cells_named(grid, on)}"
        return Reason(because, self.clues, witness=part.witness(grid, nodes=on))


class PrintedCount(VisitCount):
    statement = "A number says how many cells of its region the loop visits."

    def __init__(self, board: Board, regions: PrintedRegions, cell: int, number: int) -> None:
        super().__init__(board, regions, cell)
        self.number = number
        self._part = part = regions.part_of[cell]
        self.site = regions.site(part, self, regions.loop_at)

    def bounds(self, grid: Grid) -> tuple[int, int]:
        return self.number, self.number

    def label(self, grid: Grid) -> str:
        return mention(f"the {self.number}", f"in {self.name}")

    def part(self, grid: Grid) -> Part:
        return self._part

    def holds(self, answer: Answer) -> bool:
        return len(self.regions.loop.visited(answer).intersection(self._part.cells)) == self.number

    def encode(self, cnf: Cnf) -> None:
        cnf.exactly([cnf.has(visit, ON) for visit in self._part.visits.values()], self.number)


def each_count(board: Board) -> list[Site]:
    return [rule.site for rule in board.rules if isinstance(rule, VisitCount)]
