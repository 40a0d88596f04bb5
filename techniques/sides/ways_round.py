from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY
from deduce.core.technique import Example, technique
from deduce.core.wording import counted, listed
from deduce.rules.loop.paths import LINE, Paths
from deduce.rules.loop.single import marked, undecided
from deduce.rules.sides.clue import Sides
from deduce.rules.sides.rounds import Round, rounds

EXAMPLE = Example(
    "slitherlink",
    grid=". . . . / . 3 2 . / . . . . / . . . .",
    marks="cross: r2c4-r3c4",
    finds="line: r2c2-r3c2",
)

Surroundings = tuple[Sides, list[Sides]]
"""A number, and those in the eight cells round it."""

MOST_FAULTS = 3


def each_number_in_its_surroundings(board: Board) -> Iterator[Site]:
    numbers, cells = {clue.cell: clue for clue in board.rules_of(Sides)}, board.lattice
    for cell, clue in numbers.items():
        if clue.number:
            near = [numbers[other] for other in cells.neighbours[cell] + cells.diagonals[cell] if other in numbers]
            read = {segment for node in clue.nodes for segment in clue.loop.around[node]}.union(
                *(n.sides for n in near)
            )
            yield Site((clue, near), clue.place, [(key, ANY) for key in (*read, *((Paths, n) for n in clue.nodes))])


@technique(tier=4, needs=Sides, on=each_number_in_its_surroundings, example=EXAMPLE, title="Ways round a number")
def ways_round(grid: Grid, subject: Surroundings) -> Iterator[Deduction]:
    """List the ways to give a number its lines, drop those that fail at once, and mark what the rest share.

    A 1 or a 3 has at most four ways and a 2 has six. Picture each with the lines that it sends out of the corners.
    It fails if it branches or leaves a loose end, breaks a number next door, or closes the loop early.
    """
    clue, neighbours = subject
    if len(undecided(grid.masks, clue.sides)) < 2:
        return
    ways = list(rounds(grid, clue, neighbours))
    left = [way for way in ways if not way.fault]
    shared = [mark for mark in left[0].marks if all(mark in way.marks for way in left)] if left else []
    if (shared or not left) and len({way.fault.because for way in ways if way.fault}) <= MOST_FAULTS:
        yield Deduction(shared, partial(why, grid, clue, ways))


def why(grid: Grid, clue: Sides, ways: list[Round]) -> Reason:
    faults = [way.fault for way in ways if way.fault]
    failing = {fault.because: [way.name for way in ways if way.fault == fault] for fault in faults}
    dropped = "; ".join(f"{listed(names, 'or')} would {fault}" for fault, names in failing.items())
    left = listed((way.name for way in ways if not way.fault), "or")
    needed = clue.number - len(marked(grid.masks, clue.sides, LINE))
    because = f"{clue.label} [needs|would need] {counted(needed, 'more side' if needed < clue.number else 'side')}"
    if not dropped:
        because += f": {left}"
    else:
        because += f". Taking {dropped}. That [leaves|would leave] {left or 'nothing'}"
    seen = [*clue.sides, *(segment for corner in clue.corners for segment in corner.outer)]
    return Reason(
        because,
        [clue.name, *(name for fault in faults for name in fault.clues)],
        [*marked(grid.masks, seen), *(premise for fault in faults for premise in fault.premises)],
        {"area": [clue.name]},
    )
