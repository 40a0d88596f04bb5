"""No straight run of one colour is too long, in cells or in the region borders that it crosses."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.rule import Rule
from deduce.core.wording import counted
from deduce.rules.shading.cells import noun
from deduce.rules.shading.colours import cells_of, coloured

Span = Sequence[int]
"""A shortest stretch of a row or column that is too long for one colour."""


class ShortRuns(Rule):
    def __init__(self, board: Board, colour: int, most: int, in_borders: bool = False) -> None:
        self.board, self.colour, self.most, self.in_borders = board, colour, most, in_borders
        self.nouns = noun(board, colour, plural=True)
        self.too_far = f"across {counted(most + 1, 'border')}" if in_borders else f"for {counted(most + 1, 'cell')}"
        limit = f"crosses more than {counted(most, 'region border')}" if in_borders else f"is longer than {most}"
        self.statement = f"No straight run of {self.nouns} {limit}."
        self.spans = [span for line in self._lines() for span in self._spans_in(line)]
        self.spans_at: list[list[Span]] = [[] for _ in board.lattice.cells]
        for span in self.spans:
            for cell in span:
                self.spans_at[cell].append(span)

    def _lines(self) -> list[range]:
        lattice = self.board.lattice
        return [*map(lattice.row, range(lattice.rows)), *map(lattice.column, range(lattice.cols))]

    def _spans_in(self, line: range) -> Iterator[Span]:
        if not self.in_borders:
            return (line[at : at + self.most + 1] for at in range(len(line) - self.most))
        regions = self.board.puzzle.regions
        borders = [at for at, (one, other) in enumerate(pairwise(line)) if regions[one] != regions[other]]
        return (line[first : last + 2] for first, last in zip(borders, borders[self.most :], strict=False))

    def holds(self, answer: Answer) -> bool:
        has_it, regions = cells_of(self.board, answer, self.colour).__contains__, self.board.puzzle.regions
        runs = [[*run] for line in self._lines() for is_run, run in groupby(line, has_it) if is_run]
        if self.in_borders:
            return all(sum(regions[one] != regions[other] for one, other in pairwise(run)) <= self.most for run in runs)
        return all(len(run) <= self.most for run in runs)

    def gaps(self, grid: Grid, span: Span) -> list[int]:
        """The cells of a span that can still break the run, or already do."""
        masks, other = grid.masks, ~self.colour
        return [cell for cell in span if masks[cell] & other]

    def checks(self) -> list[Site]:
        places = self.board.places
        return [Site(span, places[span[len(span) // 2]], coloured(span, ~self.colour)) for span in self.spans]

    def breach(self, grid: Grid, subject: Span) -> Why | None:
        return None if self.gaps(grid, subject) else partial(self._too_long, grid, subject)

    def _too_long(self, grid: Grid, span: Span) -> Reason:
        return self.reason(grid, span, f"{self.nouns} [run|would run] {self.too_far}, {from_to(grid, span)}")

    def reason(self, grid: Grid, span: Span, because: str) -> Reason:
        """An argument that rests on the cells of a span that have the colour."""
        known = [cell for cell in span if not grid.masks[cell] & ~self.colour]
        return Reason(because, (), coloured(known, self.colour), {"area": [grid.names[cell] for cell in span]})

    def encode(self, cnf: Cnf) -> None:
        for span in self.spans:
            cnf.add(-cnf.has(cell, self.colour) for cell in span)


def from_to(grid: Grid, span: Span) -> str:
    return f"from {grid.names[span[0]]} to {grid.names[span[-1]]}"
