"""Areas as they grow. An area is all the cells of one colour that are joined side to side."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.cnf import Clause, Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid, Tracker
from deduce.core.lattice import cell_set, first_of
from deduce.core.layer import ANY, Mark, bits
from deduce.core.rule import Rule
from deduce.core.wording import counted
from deduce.rules.shading.cells import OPEN, SHADED, adjective, areas_of, fence
from deduce.rules.shading.colours import Colouring, cells_of, outlined, painted


def called_for(board: Board, colour: int, own_word: str) -> str:
    """The genre's word for an area, such as "island", or else "open area"."""
    return own_word or f"{adjective(board, colour)} area"


class AreaRule(Rule):
    seeds: tuple[int, ...] | None = None
    """The cells of which every area holds exactly one, if this rule says so."""

    def __init__(self, board: Board, colour: int, called: str) -> None:
        self.board, self.colour = board, colour
        self.called = called_for(board, colour, called)

    def trackers(self, grid: Grid) -> list[Tracker]:
        return [Areas(grid, self)] if self is next(rules_about(grid.board, self.colour)) else []

    def checks(self) -> list[Site]:
        places = self.board.lattice.places
        return [Site(cell, place, [((Areas, self.colour, cell), ANY)]) for cell, place in enumerate(places)]

    def breach(self, grid: Grid, subject: int) -> Why | None:
        areas = grid.tracker(Areas, self.colour)
        return self.fault(grid, areas, area) if (area := areas.at[subject]) else None

    @abstractmethod
    def fault(self, grid: Grid, areas: "Areas", area: "Area") -> Why | None:
        """How what is known of an area breaks the rule, if it does."""

    def areas_in(self, answer: Answer) -> list[list[int]]:
        return areas_of(self.board.lattice, cells_of(self.board, answer, self.colour))

    def areas_on(self, masks: Sequence[int]) -> list[list[int]]:
        lattice = self.board.lattice
        return areas_of(lattice, {cell for cell in lattice.cells if masks[cell] & self.colour})

    def must_grow(self, cnf: Cnf, area: list[int]) -> Clause:
        around = fence(self.board.lattice, area)
        return [-cnf.has(area[0], self.colour), *(cnf.has(cell, self.colour) for cell in around)]


class Sized(AreaRule):
    size: int
    cell: int | None = None
    """The clue whose area has the size. With none, every area has it."""
    label = ""

    def fault(self, grid: Grid, areas: "Areas", area: "Area") -> Why | None:
        count = area.cells.bit_count()
        if count > self.size or (count < self.size and not area.border & areas.free):
            return partial(self._wrong_size, grid, areas, area._replace(rule=self))
        return None

    def _wrong_size(self, grid: Grid, areas: "Areas", area: "Area") -> Reason:
        cells = counted(area.cells.bit_count(), "cell")
        if area.missing < 0:
            return areas.reason(grid, f"{areas.label(area)} [has|would have] {cells}, which is too many", area)
        because = f"{areas.label(area)} [is|would be] shut in with only {cells}"
        return areas.reason(grid, because, area, areas.walls(area.border))


class Area(NamedTuple):
    """As much of an area as is known. The fields that hold several cells are cell sets."""

    cells: int
    border: int
    seeds: int
    """Its clues, where each area has one."""
    rule: Sized | None
    """What gives its size."""
    head: int
    """The cell that it is named after."""

    @property
    def missing(self) -> int:
        """How many cells it lacks. With no size, it may take any number."""
        return self.rule.size - self.cells.bit_count() if self.rule else 10**6

    @property
    def clues(self) -> tuple[str, ...]:
        return self.rule.clues if self.rule else ()


class Areas(Colouring):
    """The areas of one colour. When one changes, or loses a way to grow, its head and its clues are signalled."""

    def __init__(self, grid: Grid, first: AreaRule) -> None:
        super().__init__(grid, first.colour)
        self.key, self.called = first.colour, first.called
        rules = list(rules_about(grid.board, first.colour))
        sizes = [rule for rule in rules if isinstance(rule, Sized)]
        self._sizes = {rule.cell: rule for rule in sizes if rule.cell is not None}
        self._sized = cell_set(self._sizes)
        self.every = next((rule for rule in sizes if rule.cell is None), None)
        self.one_each = any(rule.seeds is not None for rule in rules)
        self.seeds = cell_set({cell for rule in rules for cell in rule.seeds or ()})
        self.at: list[Area | None] = [None] * len(self.lattice.cells)

    def joined(self, cell: int) -> Area:
        """The area that a cell would be in, if it took the colour."""
        cells = 1 << cell
        for area in self.beside(cell):
            cells |= area.cells
        head = first_of(cells & self._sized or cells & self.seeds or cells).bit_length() - 1
        return Area(cells, self.lattice.border(cells), cells & self.seeds, self._sizes.get(head, self.every), head)

    def beside(self, cell: int) -> list[Area]:
        at = self.at
        return list({area.head: area for other in self.lattice.neighbours[cell] if (area := at[other])}.values())

    def meeting(self, cells: int) -> Iterator[Area]:
        """The areas that have any of these cells."""
        cells &= self.sure
        while cells and (area := self.at[first_of(cells).bit_length() - 1]):
            yield area
            cells &= ~area.cells

    def gain(self, grid: Grid, cell: int) -> None:
        area = self.joined(cell)
        for member in bits(area.cells):
            grid.store(self.at, member, area)
        self._signal(grid, area)

    def lose(self, grid: Grid, cell: int) -> None:
        for area in self.beside(cell):
            self._signal(grid, area)

    def _signal(self, grid: Grid, area: Area) -> None:
        for cell in bits(1 << area.head | area.cells & self._sized):
            grid.signal((Areas, self.colour, cell))

    def label(self, area: Area) -> str:
        """ "the island of the 3 in r1c1", "the island at r2c2"."""
        if area.rule and area.rule.label:
            return f"the {self.called} of {area.rule.label}"
        return f"the {self.called} at {self.lattice.names[area.head]}"

    def walls(self, cells: int) -> list[Mark]:
        """Those of these cells that have the other colour, as premises."""
        return painted(cells & ~self.free, ~self.colour)

    def reason(self, grid: Grid, because: str, area: Area, premises: Iterable[Mark] = (), other: int = 0) -> Reason:
        """An argument from an area's cells and its size."""
        known = [*painted(area.cells, self.colour), *premises]
        return Reason(because, area.clues, known, outlined(grid, area.cells, other))

    def headed_by(self, cell: int) -> Area | None:
        return area if (area := self.at[cell]) and area.head == cell else None


def rules_about(board: Board, colour: int) -> Iterator[AreaRule]:
    return (rule for rule in board.rules if isinstance(rule, AreaRule) and rule.colour == colour)


def _colours(board: Board) -> list[int]:
    return [colour for colour in (SHADED, OPEN) if any(rules_about(board, colour))]


def each_area(board: Board) -> list[Site]:
    """Every cell with each colour, woken when it heads an area that changes."""
    return [
        Site((colour, cell), place, [((Areas, colour, cell), ANY)])
        for colour in _colours(board)
        for cell, place in enumerate(board.lattice.places)
    ]


def each_colour(board: Board) -> list[Site]:
    """Each colour whose areas have a rule, woken by any change to a cell."""
    return [Site(colour, None, [(cell, ANY) for cell in board.lattice.cells]) for colour in _colours(board)]
