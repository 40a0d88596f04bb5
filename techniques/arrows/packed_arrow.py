from collections import defaultdict
from collections.abc import Iterator

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.loop.paths import LINE
from deduce.rules.loop.shade_or_loop import ShadeOrLoop, shade_or_loop
from deduce.rules.loop.single import Loop
from deduce.rules.numbers.arrows import arrows_of
from deduce.rules.numbers.count import Count
from deduce.rules.shading.apart import Apart

from .packing import Packing, stretch_of

PACKED = Example(
    "yajilin", ". . . . . . / . . . . . . / . . . 2< . . / . . . . . . / . . . . . ? / . . . . . .", "shaded: r3c1 r3c3"
)
IN_LINE = Example(
    "yajilin", ". . . . . . . / . . . . . . . / 2> . . . 0> . . / . . . . . . . / . . . . . . .", "shaded: r3c2 r3c4"
)
EDGE = Example("yajilin", "2> . . . . / . . . . . / . . . . . / . . . . .", "shaded: r1c2 r1c5")
NEEDS = (ShadeOrLoop, Apart, Count)


def each_line(board: Board) -> list[Site]:
    """Each arrow with the others that count some of its cells in the same line."""
    lines: dict[tuple[int, int], list[Count]] = defaultdict(list)
    for arrow, step in arrows_of(board).items():
        lines[step, board.places[arrow.variables[0]][step != 1]].append(arrow)
    sites = []
    for line in lines.values():
        for arrow in line:
            others = [other for other in line if other is not arrow and {*other.variables} & {*arrow.variables}]
            watch = {mark: None for count in (arrow, *others) for mark in count.watch}
            sites.append(Site((arrow, others), arrow.place, list(watch)))
    return sites


def each_line_and_its_sides(board: Board) -> list[Site]:
    loop, beside = board.rule(Loop), board.lattice.neighbours
    sites = []
    for (arrow, others), place, watch in each_line(board):
        near = {other for cell in arrow.variables for other in beside[cell]}
        segments = sorted({segment for cell in near for segment in loop.around[cell]})
        sites.append(Site((arrow, others), place, [*watch, *((segment, LINE) for segment in segments)]))
    return sites


@technique(tier=2, needs=NEEDS, on=each_line, example=PACKED)
def packed_arrow(grid: Grid, subject: tuple[Count, list[Count]]) -> Iterator[Deduction]:
    """When an arrow needs as many shaded cells as can fit apart, each of them has its own slot.

    Three in five cells must alternate. Two in four cells lie one in each half, and no line joins the two cells of a
    half, since one of them is shaded. That cross is often what starts the loop.
    """
    if stretch := stretch_of(grid, subject[0]):
        yield from Packing(grid, stretch).deductions()


@technique(tier=2, needs=NEEDS, on=each_line, example=IN_LINE)
def arrows_in_line(grid: Grid, subject: tuple[Count, list[Count]]) -> Iterator[Deduction]:
    """When two arrows share a line, the difference between their numbers lies in the cells that only the larger sees.

    Subtract, and pack those cells as you would an arrow's. If the two face each other and the difference fills the
    cells behind the smaller, then the cells behind the larger have none.
    """
    arrow, others = subject
    for other in others:
        if stretch := stretch_of(grid, arrow, other):
            yield from Packing(grid, stretch).deductions()


@technique(tier=3, needs=NEEDS, on=each_line_and_its_sides, example=EDGE, title="Packing along an edge")
def edge_packing(grid: Grid, subject: tuple[Count, list[Count]]) -> Iterator[Deduction]:
    """Along an edge, shaded cells need two cells between them, so fewer fit.

    A single cell between two shaded ones would be a dead end. The same holds beside clues and finished lines. It holds
    in the second row from an edge too, where the loop would have to branch in the first.
    """
    arrow, others = subject
    for other in (None, *others):
        if (stretch := stretch_of(grid, arrow, other)) and len(stretch.cells) <= 3 * stretch.need:
            packing = Packing(grid, stretch, no_way_between)
            if packing.spacings:
                yield from packing.deductions()


def no_way_between(grid: Grid, one: int, other: int) -> Reason | None:
    rule, middle = shade_or_loop(grid, None), (one + other) // 2
    if middle not in rule.cells:
        return None
    if len(ways := rule.ways(grid, middle, (one, other))) < 2:
        return Reason("make it a dead end", (), rule.crosses(grid, middle))
    for _, side in ways:
        flanks = [side + end - middle for end in (one, other)]
        onward = [rule.ways(grid, cell, (one, other)) for cell in flanks if cell in rule.cells]
        if len(onward) == 2 and all(len(two) == 2 and side in (two[0][1], two[1][1]) for two in onward):
            because = Argument("force three lines into the cell beside it", lookahead=True)
            return Reason(because, (), rule.crosses(grid, *flanks))
    return None
