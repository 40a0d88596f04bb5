from collections.abc import Iterator
from functools import partial
from itertools import combinations

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.lookahead import Stroke, whichever
from deduce.core.technique import Example, technique
from deduce.core.wording import chains, counted, listed
from deduce.rules.loop.paths import CROSS, LINE, Paths
from deduce.rules.loop.single import marked, undecided
from deduce.rules.sides.corners import ONE, TWO, ZERO, counts, settle
from deduce.rules.sides.side_count import SIDE_NAMES, Sides

EXAMPLE = Example(
    "slitherlink",
    grid=". . . . / . 3 2 . / . . . . / . . . .",
    marks="cross: r2c4-r3c4",
    finds="line: r2c2-r3c2",
)

ONWARD = {ZERO: ZERO | TWO, ONE: ONE, TWO: ZERO}
"""The lines that leave a corner, by the count that it holds."""


def each_number_in_its_surroundings(board: Board) -> Iterator[Site]:
    numbers, cells = {clue.cell: clue for clue in board.rules_of(Sides)}, board.lattice
    for cell, clue in numbers.items():
        if clue.number:
            near = [numbers[other] for other in cells.neighbours[cell] + cells.diagonals[cell] if other in numbers]
            read = {segment for node in clue.nodes for segment in clue.loop.around[node]}.union(
                *(n.sides for n in near)
            )
            yield Site(clue, clue.place, [(key, ANY) for key in (*read, *((Paths, n) for n in clue.nodes))])


@technique(tier=4, needs=Sides, on=each_number_in_its_surroundings, example=EXAMPLE, title="Ways round a number")
def ways_round(grid: Grid, clue: Sides) -> Iterator[Deduction]:
    """List the ways to give a number its lines, drop those that fail at once, and mark what the rest share.

    A 1 or a 3 has at most four ways and a 2 has six. Picture each with the lines that it sends out of the corners.
    It fails if it branches or leaves a loose end, breaks a number next door, or closes the loop early.
    """
    if len(left := undecided(grid.masks, clue.sides)) < 2:
        return
    needed = clue.number - len(marked(grid.masks, clue.sides, LINE))
    ways = {name(clue, chosen): partial(strokes, grid, clue, left, chosen) for chosen in combinations(left, needed)}
    yield from whichever(grid, partial(why, grid, clue, needed), f"the {clue.number} took", ways)


def name(clue: Sides, chosen: tuple[int, ...]) -> str:
    all_but = len(chosen) == 3
    sides = (word for word, side in zip(SIDE_NAMES, clue.sides, strict=True) if (side in chosen) != all_but)
    return f"{'all but ' * all_but}the {listed(sides)}"


def strokes(grid: Grid, clue: Sides, left: list[int], chosen: tuple[int, ...]) -> Iterator[Stroke]:
    masks, loop = grid.masks[:], clue.loop
    marks = [(side, LINE if side in chosen else CROSS) for side in left]
    for side, value in marks:
        masks[side] = value
    for corner in clue.corners:
        if (onward := ONWARD[counts(masks, corner.near)]) & counts(masks, corner.outer):
            marks += settle(masks, corner.outer, onward)
    yield Stroke(marks, partial(why_at_corners, grid, clue))
    for corner in clue.corners:
        for segment in corner.outer:
            if (segment, LINE) in marks:
                corridor, nodes = loop.corridor(grid.masks, corner.node, segment)
                if corridor[1:]:
                    yield Stroke(
                        [(each, LINE) for each in corridor[1:]], partial(why_onward, grid, clue, segment, nodes)
                    )


def why_at_corners(grid: Grid, clue: Sides, marks: list[Mark]) -> Reason:
    lines, lost = ([way for way, mask in marks if mask == value and way not in clue.sides] for value in (LINE, CROSS))
    told = [f"{'lines' if lines[1:] else 'a line'} would leave by {grid.named(lines)}"] * bool(lines)
    return Reason(", ".join(told + [f"{grid.named(lost)} would be crossed out"] * bool(lost)))


def why_onward(grid: Grid, clue: Sides, segment: int, nodes: list[int], marks: list[Mark]) -> Reason:
    along = listed(chains(grid.names[each] for each, _ in marks))
    premises = [(segment, LINE), *clue.loop.crosses_at(grid.masks, nodes[:-1])]
    return Reason(f"a line would have to go on along {along}", premises=premises)


def why(grid: Grid, clue: Sides, needed: int) -> Reason:
    because = f"{clue.label} [needs|would need] {counted(needed, 'more side' if needed < clue.number else 'side')}"
    seen = [*clue.sides, *(segment for corner in clue.corners for segment in corner.outer)]
    return Reason(because, clue.clues, marked(grid.masks, seen), {"area": [clue.name]})
