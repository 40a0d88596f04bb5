"""What circles, squares and diamonds have in common: the digit in the shape counts something in its region."""

from deduce.core.board import Board
from deduce.core.deduction import Reason
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL, Mark
from deduce.core.phrase import mention
from deduce.core.rule import Rule
from deduce.core.wording import counted
from deduce.rules.digits.houses import DIGITS, highest, lowest, span


class Shape(Rule):
    """One meaning of a shape. A diamond is two of these on one cell."""

    counts_size: bool
    """Whether it counts all the cells of its region, like a circle, or those on the loop, like a square."""

    def __init__(self, board: Board, cell: int, noun: str) -> None:
        self.cell, self.noun = cell, noun
        self.name = board.names[cell]
        self.place = board.places[cell]
        self.clues = (self.name,)

    def label(self, grid: Grid) -> str:
        return mention(f"the {self.noun}", f"in {self.name}")

    def bounds(self, grid: Grid) -> tuple[int, int]:
        digits = grid.masks[self.cell] & DIGITS
        return lowest(digits), highest(digits)

    def at_least(self, least: int) -> list[Mark]:
        return [(self.cell, span(least, 9))]

    def at_most(self, most: int) -> list[Mark]:
        return [(self.cell, span(1, most))]

    def floor(self, grid: Grid, beyond: int = 0) -> Reason:
        """The start of an argument: "the circle in r2c3 needs at least 4 cells".

        Unless its digit is written in, it claims only what it takes to go `beyond` a count, if one is given.
        """
        least, pencilled = self.bounds(grid)[0], grid[self.cell] >= PENCIL
        least = beyond + 1 if pencilled and beyond else least
        amount = "at least " * pencilled + counted(least, "cell")
        if pencilled and beyond:  # "At least" would read as its own bound, which may be higher.
            amount = f"more than {counted(beyond, 'cell')}"
        return Reason(f"{self.label(grid)} [needs|would need] {amount}", self.clues, self.at_least(least))

    def ceiling(self, grid: Grid, below: int = 0) -> Reason:
        """The same from above: "the circle in r2c3 allows at most 4 cells"."""
        most, pencilled = self.bounds(grid)[1], grid[self.cell] >= PENCIL
        most = min(below - 1, 8) if pencilled and below and most < 9 else most
        amount = f"{'at most' if pencilled and most > 1 else 'only'} {counted(most, 'cell')}"
        if most > max(1, self.bounds(grid)[1]):
            amount = f"fewer than {most + 1} cells"
        return Reason(f"{self.label(grid)} [allows|would allow] {amount}", self.clues, self.at_most(most))
