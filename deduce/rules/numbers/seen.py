"""Sight for any number: one that is ciphered, only a bound or not always true, or that looks along shaded cells."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, takewhile

from deduce.core.board import Board
from deduce.core.cnf import TRUE, Cnf
from deduce.core.deduction import Premise
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL
from deduce.core.wording import counted
from deduce.rules.numbers.number import Measured, Number


class Seen(Measured):
    """A cell counts the unbroken cells of a colour along each of its rays, and as a rule itself."""

    def __init__(
        self,
        board: Board,
        cell: int,
        rays: Sequence[Sequence[int]],
        colour: int,
        number: Number,
        statement: str = "",
        itself: bool = True,
    ) -> None:
        super().__init__(board, number, [other for ray in rays for other in ray], statement)
        self.rays, self.colour, self.place = rays, colour & ~PENCIL, board.places[cell]
        self.witness, self.own = {}, int(itself)

    def _lengths(self, passes: Callable[[int], object]) -> list[int]:
        return [len([*takewhile(passes, ray)]) for ray in self.rays]

    def shortest(self, grid: Grid) -> list[int]:
        return self._lengths(lambda cell: not grid.masks[cell] & ~self.colour & ~PENCIL)

    def longest(self, grid: Grid) -> list[int]:
        return self._lengths(lambda cell: grid.masks[cell] & self.colour)

    def measure(self, answer: Answer) -> int:
        return self.own + sum(self._lengths(lambda cell: self.mask_in(answer, cell) & self.colour))

    def units(self, cnf: Cnf) -> list[int]:
        clear = ([cnf.has(cell, self.colour) for cell in ray] for ray in self.rays)
        return [
            *[TRUE] * self.own,
            *(seen for ray in clear for seen in accumulate(ray, lambda *both: cnf.all_of(both))),
        ]

    def extent(self, grid: Grid) -> tuple[int, int]:
        return self.own + sum(self.shortest(grid)), self.own + sum(self.longest(grid))

    def limits(self, grid: Grid, values: Iterable[int]) -> tuple[str, list[Premise]]:
        (says, premises), (least, most) = super().limits(grid, values), self.extent(grid)
        if least < most:
            return says, premises
        return f"[sees|would see] exactly {counted(least, 'cell')}", [*self.floor(grid)[1], *self.ceiling(grid)[1]]

    def floor(self, grid: Grid) -> tuple[str, list[Premise]]:
        seen = [cell for ray, length in zip(self.rays, self.shortest(grid), strict=True) for cell in ray[:length]]
        return f"[already sees|would see] {counted(self.own + len(seen), 'cell')}", [
            (cell, self.colour) for cell in seen
        ]

    def ceiling(self, grid: Grid) -> tuple[str, list[Premise]]:
        ends = [cell for ray, at in zip(self.rays, self.longest(grid), strict=True) for cell in ray[at : at + 1]]
        says = f"[can|could] see at most {counted(self.extent(grid)[1], 'cell')}"
        return says, [(cell, ~self.colour) for cell in ends]
