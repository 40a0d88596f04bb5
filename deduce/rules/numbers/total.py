"""The digits in these cells add up to a number. A shaded cell adds nothing."""

from deduce.core.cnf import Cnf
from deduce.core.deduction import Premise
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL
from deduce.rules.digits.houses import highest, lowest, span
from deduce.rules.numbers.number import Measured


def least_in(grid: Grid, cell: int) -> int:
    return lowest(grid.masks[cell])


def most_in(grid: Grid, cell: int) -> int:
    return highest(grid.masks[cell] & ~PENCIL)


def no_less(grid: Grid, cell: int) -> Premise:
    return cell, ~span(0, least_in(grid, cell) - 1)


def no_more(grid: Grid, cell: int) -> Premise:
    return cell, span(0, most_in(grid, cell))


class Sum(Measured):
    def measure(self, answer: Answer) -> int:
        return sum(lowest(self.mask_in(answer, cell)) for cell in self.variables)

    def units(self, cnf: Cnf) -> list[int]:
        digits = self.board.layers[0].digits
        return [cnf.has(cell, span(digit, digits[-1])) for cell in self.variables for digit in digits]

    def extent(self, grid: Grid) -> tuple[int, int]:
        return sum(least_in(grid, cell) for cell in self.variables), sum(most_in(grid, cell) for cell in self.variables)

    def floor(self, grid: Grid) -> tuple[str, list[Premise]]:
        return f"[adds|would add] up to at least {self.extent(grid)[0]}", [no_less(grid, c) for c in self.variables]

    def ceiling(self, grid: Grid) -> tuple[str, list[Premise]]:
        return f"[adds|would add] up to at most {self.extent(grid)[1]}", [no_more(grid, c) for c in self.variables]
