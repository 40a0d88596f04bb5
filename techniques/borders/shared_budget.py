from collections.abc import Iterator, Sequence
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.loop.single import OFF, ON
from deduce.rules.regions.borders import BordersVisited
from deduce.rules.regions.passage import cells_marked, cells_named, unvisited, visited
from deduce.rules.regions.visit_count import PrintedCount

EXAMPLE = Example(
    "country",
    grid=". . . . . . / . . . . . . / . . 1 1 . . / . . . . . . / . . . . . . / . . . . . .",
    regions="d d e e e e / d d e e e e / d d a b e f / d a a b f f / c c c c f f / c c c c f f",
    finds="off: r4c2",
)


def each_pair_of_numbers(board: Board) -> list[Site]:
    """Numbered regions that share a border, woken when a cell of either joins the loop."""
    regions = board.rule(BordersVisited).regions
    numbers = {regions.part_of[rule.cell]: rule for rule in board.rules_of(PrintedCount)}
    return [
        Site(
            (number, numbers[other]),
            number.site.place,
            [(visit, OFF) for visit in (part.visits | other.visits).values()],
        )
        for part, number in numbers.items()
        for other in dict.fromkeys(part.across.values())
        if other in numbers and part.cells < other.cells
    ]


@technique(tier=4, needs=(BordersVisited, PrintedCount), on=each_pair_of_numbers, example=EXAMPLE)
def shared_budget(grid: Grid, numbers: tuple[PrintedCount, PrintedCount]) -> Iterator[Deduction]:
    """When the border between two numbered regions uses up both numbers, their other cells are off the loop.

    Of two cells that face each other across a border, at least one is visited. Count such pairs, with no cell in
    two of them. If there are as many as the two numbers still have cells to spend, nothing is left for the rest.
    """
    first, second = parts = [number.part(grid) for number in numbers]
    on = [cell for part in parts for cell in cells_marked(grid, part, ON)]
    paired: list[int] = []
    for door, other in first.across.items():
        if other is second and not any(cell in on or cell in paired for cell in first.loop.ends[door]):
            paired += first.loop.ends[door]
    rest = [cell for part in parts for cell in part.cells if cell not in on and cell not in paired]
    if paired and rest and len(on) + len(paired) // 2 == sum(number.number for number in numbers):
        yield Deduction(unvisited(first, rest), partial(why, grid, numbers, on, paired))


def why(grid: Grid, numbers: Sequence[PrintedCount], on: list[int], paired: list[int]) -> Reason:
    first, second = (number.part(grid) for number in numbers)
    pairs = listed(cells_named(grid, paired[at : at + 2], "or") for at in range(0, len(paired), 2))
    return Reason(
        f"{listed(number.label(grid) for number in numbers)} allow {len(on) + len(paired) // 2} cells between them. "
        f"The loop must visit {pairs}, which face each other across their border"
        + (f", and [visits|would visit] {cells_named(grid, on)}" if on else ""),
        [number.name for number in numbers],
        visited(first, on),
        first.witness(grid, nodes=paired, other=second.cells),
    )
