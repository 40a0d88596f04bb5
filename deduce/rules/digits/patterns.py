"""What Sudoku patterns are made of: the places of one digit, strong links, and cells with two candidates."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from deduce.core.deduction import Deduction, Reason, Why
from deduce.core.grid import Grid, view
from deduce.core.layer import ANY, PENCIL, Mark, bits
from deduce.core.trace import Witness
from deduce.core.wording import listed
from deduce.rules.digits.subsets import pencilled, places, tight_sets, used_up
from deduce.rules.digits.sudoku import Box, Digit, Geometry, House, Line, cell_set


def removal(cells: int, number: int, why: Why) -> Iterator[Deduction]:
    """Take a digit out of a set of cells, if there are any."""
    if cells:
        yield Deduction(lacking(cells, number), why)


def lacking(cells: int, number: int) -> list[Mark]:
    return [(cell, ~(1 << number)) for cell in bits(cells)]


def picture(grid: Grid, cells: Sequence[int], others: Sequence[int] = ()) -> Witness:
    return {"area": [grid.names[cell] for cell in cells], "other": [grid.names[cell] for cell in others]}


def locked_candidates(grid: Grid, house: House, crossing: Sequence[House]) -> Iterator[Deduction]:
    """Digits whose places in a house all lie in one that crosses it."""
    masks = grid.masks
    for number, where in places(grid, house):
        for other in crossing:
            if not where & ~other.cells and where & (where - 1):
                rest = cell_set(cell for cell in other.members if masks[cell] >> number & 1) & ~where
                yield from removal(rest, number, partial(_locked, grid, house, other, number, where))


def _locked(grid: Grid, house: House, other: House, number: int, where: int) -> Reason:
    return Reason(
        f"the {number} of {house.name} [is|would be] in {grid.named(bits(where), 'or')}, "
        f"and [is|would be] the {number} of {other.name} too",
        premises=lacking(house.cells & ~where, number),
        witness=picture(grid, list(bits(where)), house.members),
    )


def locked_sets(grid: Grid, box: Box, size: int) -> Iterator[Deduction]:
    """Naked sets that lie in a line as well as in their box."""
    for chosen, digits in tight_sets(pencilled(grid, box), size):
        for line in box.lines:
            if not cell_set(chosen) & ~line.cells:
                yield from used_up(grid, [line, box], chosen, digits)


def _its_candidates(digit: Digit) -> list[Mark]:
    return [(cell, 1 << digit.number) for cell in digit.geometry.cells]


@view(_its_candidates)
def spots(grid: Grid, digit: Digit) -> int:
    """The cells that may hold a digit."""
    masks, mask = grid.masks, 1 << digit.number
    return sum([1 << cell for cell in digit.geometry.cells if masks[cell] & mask])


def fish(grid: Grid, digit: Digit, size: int) -> Iterator[Deduction]:
    """Lines in which a digit fits only where they cross as many other lines."""
    possible, geometry = spots(grid, digit), digit.geometry
    for lines, across in ((geometry.rows, geometry.columns), (geometry.columns, geometry.rows)):
        options = [
            (index, sum(1 << at for at, cell in enumerate(line.members) if possible >> cell & 1))
            for index, line in enumerate(lines)
            if 1 < (line.cells & possible).bit_count() <= size
        ]
        for chosen, crossed in tight_sets(options, size):
            base, cover = [lines[index] for index in chosen], [across[index] for index in bits(crossed)]
            rest = possible & _cells(cover) & ~_cells(base)
            yield from removal(rest, digit.number, partial(_fish, grid, digit, base, cover))


def _cells(lines: list[Line]) -> int:
    return sum(line.cells for line in lines)


def _fish(grid: Grid, digit: Digit, base: list[Line], cover: list[Line]) -> Reason:
    def naming(lines: list[Line]) -> str:
        return f"{'rows' if lines[0].is_row else 'columns'} {listed(line.name.split()[-1] for line in lines)}"

    return Reason(
        f"in {naming(base)}, {digit.number} [fits|would fit] only in {naming(cover)}. "
        f"Their {len(base)} copies of it [are|would be] all that those {naming(cover).split()[0]} can hold",
        premises=lacking(_cells(base) & ~_cells(cover), digit.number),
        witness=picture(grid, list(bits(_cells(base) & spots(grid, digit))), list(bits(_cells(base)))),
    )


class Link(NamedTuple):
    """A strong link: a house has just two places for a digit, so if it is not at the base it is at the tip."""

    house: House
    base: int
    tip: int

    def ways(self) -> tuple["Link", "Link"]:
        return self, Link(self.house, self.tip, self.base)

    def premises(self, number: int) -> list[Mark]:
        return lacking(self.house.cells & ~cell_set((self.base, self.tip)), number)

    def told(self, grid: Grid, number: int) -> str:
        return f"the {number} of {self.house.name} [is|would be] in {grid.named(sorted((self.base, self.tip)), 'or')}"


@view(_its_candidates)
def strong_links(grid: Grid, digit: Digit) -> list[Link]:
    """Two cells that are linked in both a line and a box count as a line's link."""
    possible = spots(grid, digit)
    houses = {house.cells & possible: house for house in reversed(digit.geometry.houses)}
    return [Link(house, *bits(where)) for where, house in reversed(houses.items()) if where.bit_count() == 2]


def linked_pairs(grid: Grid, digit: Digit, shape: Callable[[House, House], bool]) -> Iterator[Deduction]:
    """Two strong links whose bases see each other, in houses of the right shape: one of the tips holds the digit."""
    possible, sight = spots(grid, digit), digit.geometry.sight
    for one, other in combinations(strong_links(grid, digit), 2):
        if shape(one.house, other.house) and len({one.base, one.tip, other.base, other.tip}) == 4:
            for first, second in product(one.ways(), other.ways()):
                if sight[first.base] >> second.base & 1:
                    rest = possible & sight[first.tip] & sight[second.tip]
                    yield from removal(rest, digit.number, partial(_either_tip, grid, digit, first, second))


def _either_tip(grid: Grid, digit: Digit, first: Link, second: Link) -> Reason:
    number, bases, tips = digit.number, (first.base, second.base), (first.tip, second.tip)
    return Reason(
        f"{first.told(grid, number)}, and {second.told(grid, number)}. {grid.named(bases)} share "
        f"{digit.geometry.house_of(*bases).name}, which puts {number} in {grid.named(tips, 'or')} at least",
        premises=[*first.premises(number), *second.premises(number)],
        witness=picture(grid, tips, bases),
    )


def _all_cells(geometry: Geometry) -> list[Mark]:
    return [(cell, ANY) for cell in geometry.cells]


@view(_all_cells)
def two_valued(grid: Grid, geometry: Geometry) -> dict[int, int]:
    """The cells with two candidates, and those candidates."""
    masks = grid.masks
    return {cell: masks[cell] ^ PENCIL for cell in geometry.cells if masks[cell].bit_count() == 3}


def seeing_all(grid: Grid, geometry: Geometry, cells: Sequence[int], number: int) -> int:
    """The cells that may hold a digit and see all of these."""
    found = spots(grid, Digit(number, geometry))
    for cell in cells:
        found &= geometry.sight[cell]
    return found


def wings(grid: Grid, geometry: Geometry, pivot: int) -> Iterator[tuple[int, int, int]]:
    """Two-valued cells XZ and YZ that see a pivot whose other candidates are X and Y, with that Z."""
    held, sight = grid.masks[pivot] & ~PENCIL, geometry.sight[pivot]
    near = [(cell, pair) for cell, pair in two_valued(grid, geometry).items() if sight >> cell & 1 and pair & held]
    for (one, first), (other, second) in combinations(near, 2):
        if first != second and first & second and held & ~(first & second) == first ^ second:
            yield one, other, (first & second).bit_length() - 1
