"""The size of an area for any number: one that is ciphered, only a bound or not always true."""

from functools import reduce
from operator import or_

from deduce.core.board import Board
from deduce.core.cnf import FALSE, TRUE, Cnf
from deduce.core.deduction import Premise
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.lattice import cell_set
from deduce.core.layer import bits
from deduce.core.walks import pieces
from deduce.core.wording import counted
from deduce.rules.numbers.number import Measured, Number
from deduce.rules.shading.colours import cells_of, painted


class MeasuredArea(Measured):
    """The cells of the area that holds a cell, which are none if that cell has the other colour.

    If the cell `itself` is left out, they are the other cells of all the areas that share a side with it.
    With `corners`, cells that touch at a corner are joined too.
    """

    def __init__(
        self,
        board: Board,
        cell: int,
        colour: int,
        number: Number,
        statement: str = "",
        itself: bool = True,
        corners: bool = False,
    ) -> None:
        self.board, self.cell, self.colour, self.corners, lattice = board, cell, colour, corners, board.lattice
        self.around = lattice.touching if corners else lattice.neighbours
        self.free_start = 0 if itself else 1 << cell
        # Cells further off than this cannot matter: an area that gets so far is already larger than the number.
        self.radius = min(10 ** len(number.letters) - 1 or number.value, len(lattice.cells)) + (not itself)
        super().__init__(board, number, bits(self.spread(lattice.everywhere)), statement)
        self.place, self.witness = board.places[cell], {}

    def measure(self, answer: Answer) -> int:
        start = set(bits(self.free_start))
        cells = cells_of(self.board, answer, self.colour) | start
        areas = pieces(sorted(cells), lambda cell: filter(cells.__contains__, self.around[cell]))
        return sum(len(area) for area in areas if self.cell in area) - len(start)

    def units(self, cnf: Cnf) -> list[int]:
        reached = {self.cell: (start := TRUE if self.free_start else cnf.has(self.cell, self.colour))}
        for _ in range(self.radius):
            before, reached = reached, {}
            for cell in bits((near := cell_set(before)) | self.border(near)):
                arrives = cnf.any_of([before.get(other, FALSE) for other in (cell, *self.around[cell])])
                reached[cell] = start if cell == self.cell else cnf.all_of([cnf.has(cell, self.colour), arrives])
        return [literal for cell, literal in reached.items() if not self.free_start >> cell & 1]

    def border(self, cells: int) -> int:
        lattice = self.board.lattice
        if not self.corners:
            return lattice.border(cells)
        return reduce(or_, (lattice.rings[cell] for cell in bits(cells)), 0) & ~cells

    def spread(self, cells: int) -> int:
        area = front = cells & 1 << self.cell | self.free_start
        if not self.corners:
            return self.board.lattice.spread(area, cells, self.radius)
        for _ in range(self.radius):
            front = self.border(front) & cells & ~area
            area |= front
        return area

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
        fence = (self.border(room) | 1 << self.cell) & self.barred(grid)
        return f"[has|would have] room for {counted(self.size(room), 'cell')} at most", [*painted(fence, ~self.colour)]
