"""So many of these places take a value."""

from collections.abc import Iterable

from deduce.core.board import Board
from deduce.core.cnf import Cnf
from deduce.core.deduction import Premise, Reason
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL, Mark
from deduce.core.wording import counted, listed, place_in
from deduce.rules.numbers.number import Measured, Number


def cells_named(grid: Grid, variables: Iterable[int], joint: str = "and") -> str:
    """What is counted may be the loop's visit to a cell, which a sentence calls by that cell's name."""
    return listed((place_in(grid.names[var]) for var in variables), joint)


class Count(Measured):
    def __init__(
        self,
        board: Board,
        variables: Iterable[int],
        mask: int,
        number: Number,
        nouns: tuple[str, str],
        statement: str = "",
        family: str = "",
    ) -> None:
        """`nouns` names one and several of what is counted. Counts of one `family`, such as rows, never overlap."""
        super().__init__(board, number, variables, statement)
        self.mask, self.nouns, self.family = mask & ~PENCIL, nouns, family
        self._others = ~mask & ~PENCIL

    def some(self, number: int) -> str:
        """ "2 stars"."""
        return counted(number, *self.nouns)

    def found(self, grid: Grid) -> list[int]:
        masks, others = grid.masks, self._others
        return [var for var in self.variables if not masks[var] & others]

    def lost(self, grid: Grid) -> list[int]:
        masks, mask = grid.masks, self.mask
        return [var for var in self.variables if not masks[var] & mask]

    def free(self, grid: Grid) -> list[int]:
        masks, mask, others = grid.masks, self.mask, self._others
        return [var for var in self.variables if masks[var] & mask and masks[var] & others]

    def taken(self, variables: Iterable[int]) -> list[Mark]:
        return [(var, self.mask) for var in variables]

    def refused(self, variables: Iterable[int]) -> list[Mark]:
        return [(var, self._others) for var in variables]

    def need(self, grid: Grid) -> int:
        """How many more it must have."""
        return self.number.bounds(grid)[0] - len(self.found(grid))

    def room(self, grid: Grid) -> int:
        """How many more it may have."""
        return self.number.bounds(grid)[1] - len(self.found(grid))

    def needs(self, grid: Grid) -> tuple[str, list[Premise]]:
        """That its free places must supply its need."""
        says = f"{self.number.named(grid)} [needs|would need] {self._more(grid, self.need(grid))}"
        return says, [*self.number.premises(), *self.refused(self.lost(grid))]

    def allows(self, grid: Grid) -> tuple[str, list[Premise]]:
        """That its free places can take no more than its room."""
        says = f"{self.number.named(grid)} [can|could] take only {self._more(grid, self.room(grid))}"
        return says, [*self.number.premises(), *self.taken(self.found(grid))]

    def _more(self, grid: Grid, number: int) -> str:
        return f"{number} more {self.nouns[number != 1]}" if self.found(grid) else self.some(number)

    def measure(self, answer: Answer) -> int:
        return sum(bool(self.mask_in(answer, var) & self.mask) for var in self.variables)

    def units(self, cnf: Cnf) -> list[int]:
        return [cnf.has(var, self.mask) for var in self.variables]

    def extent(self, grid: Grid) -> tuple[int, int]:
        return len(self.found(grid)), len(self.variables) - len(self.lost(grid))

    def floor(self, grid: Grid) -> tuple[str, list[Premise]]:
        found = self.found(grid)
        return f"[already has|would have] {self.some(len(found))}", [*self.taken(found)]

    def ceiling(self, grid: Grid) -> tuple[str, list[Premise]]:
        most = self.extent(grid)[1]
        return f"[has|would have] room for {'only ' * bool(most)}{self.some(most)}", [*self.refused(self.lost(grid))]

    def worked(self, grid: Grid) -> Reason | None:
        if not (self.clues and self.number.is_true(grid) and (found := self.found(grid))):
            return None
        return self.reason(f"{self.number.label} counts {self.some(len(found))}: {cells_named(grid, found)}", ())
