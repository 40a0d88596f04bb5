"""The size of an area for any number: one that is ciphered, only a bound or not always true."""

from deduce.core.board import Board
from deduce.core.cnf import FALSE, TRUE, Cnf
from deduce.core.deduction import Premise
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.lattice import cell_set
from deduce.core.layer import bits
from deduce.core.wording import counted
from deduce.rules.numbers.number import Measured, Number
from deduce.rules.shading.cells import areas_of
from deduce.rules.shading.colours import cells_of, painted


class MeasuredArea(Measured):
    """The cells of the area that holds a cell, which are none if that cell has the other colour.

    If the cell `itself` is left out, they are the other cells of all the areas that share a side with it.
    """

    def __init__(
        self, board: Board, cell: int, colour: int, number: Number, statement: str = "", itself: bool = True
    ) -> None:
        self.cell, self.colour, lattice = cell, colour, board.lattice
        self.free_start = 0 if itself else 1 << cell
        # Cells further off than this cannot matter: an area that gets so far is already larger than the number.
        self.radius = min(10 ** len(number.letters) - 1 or number.value, len(lattice.cells)) + (not itself)
        super().__init__(board, number, bits(lattice.spread(1 << cell, lattice.everywhere, self.radius)), statement)
        self.place, self.witness = board.places[cell], {}

    def measure(self, answer: Answer) -> int:
        start = set(bits(self.free_start))
        areas = areas_of(self.board.lattice, cells_of(self.board, answer, self.colour) | start)
        return sum(len(area) for area in areas if self.cell in area) - len(start)

    def units(self, cnf: Cnf) -> list[int]:
        lattice = self.board.lattice
        reached = {self.cell: (start := TRUE if self.free_start else cnf.has(self.cell, self.colour))}
        for steps in range(1, self.radius + 1):
            before, reached = reached, {}
            for cell in bits(lattice.spread(1 << self.cell, lattice.everywhere, steps)):
                arrives = cnf.any_of([before.get(other, FALSE) for other in (cell, *lattice.neighbours[cell])])
                reached[cell] = start if cell == self.cell else cnf.all_of([cnf.has(cell, self.colour), arrives])
        return [literal for cell, literal in reached.items() if not self.free_start >> cell & 1]

    def spread(self, cells: int) -> int:
        return self.board.lattice.spread(cells & 1 << self.cell | self.free_start, cells, self.radius)

    def size(self, area: int) -> int:
        return (area & ~self.free_start).bit_count()

    def sure(self, grid: Grid) -> int:
        return cell_set(cell for cell in self.variables if not grid.masks[cell] & ~self.colour)

    def barred(self, grid: Grid) -> int:
        return cell_set(cell for cell in self.variables if not grid.masks[cell] & self.colour)

    def _room(self, grid: Grid) -> int:
        return self.spread(self.board.lattice.everywhere ^ self.barred(grid))

    def extent(self, grid: Grid) -> tuple[int, int]:
        return self.size(self.spread(self.sure(grid))), self.size(self._room(grid))

    def floor(self, grid: Grid) -> tuple[str, list[Premise]]:
        area = self.spread(self.sure(grid)) & ~self.free_start
        says = f"[already has|would have] {counted(area.bit_count(), 'cell')}"
        return says, [*painted(area, self.colour)]

    def ceiling(self, grid: Grid) -> tuple[str, list[Premise]]:
        room = self._room(grid)
        fence = (self.board.lattice.border(room) | 1 << self.cell) & self.barred(grid)
        return f"[has|would have] room for {counted(self.size(room), 'cell')} at most", [*painted(fence, ~self.colour)]
