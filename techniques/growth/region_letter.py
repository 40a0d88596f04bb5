from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.digits.cipher import Lettered
from deduce.rules.growth.growing import DistinctInRegions
from deduce.rules.growth.patches import Patch, each_patch, linking, meetings, showing
from deduce.rules.shading.cells import named, open_in, shaded

EXAMPLE = Example("diamonds", grid=". . . . / . sA . . / . . A . / o . . .", marks="open: r2c3", finds="shaded: r3c3")


def each_patch_with_letters(board: Board) -> list[Site]:
    letters = {clue.cell: clue for clue in board.rules_of(Lettered)}
    return [site._replace(subject=(site.subject, letters)) for site in each_patch(board)]


@technique(tier=2, needs=(DistinctInRegions, Lettered), on=each_patch_with_letters, example=EXAMPLE)
def region_letter(grid: Grid, site: tuple[int, dict[int, Lettered]]) -> Iterator[Deduction]:
    """A cell is shaded if unshading it would put the same letter twice in one region.

    Equal letters in unshaded cells are equal digits, whatever they turn out to be. The second letter may be in the
    cell itself, or in another group of unshaded cells that it touches.
    """
    head, letters = site
    for cell, joined in meetings(grid, head, least=1):
        first: dict[int, Lettered] = {}
        for other in joined.cells:
            if (clue := letters.get(other)) and first.setdefault(clue.letter, clue) is not clue:
                yield Deduction(shaded([cell]), partial(why, grid, cell, joined, first[clue.letter], clue))


def why(grid: Grid, cell: int, joined: Patch, one: Lettered, other: Lettered) -> Reason:
    twins = [one.cell, other.cell]
    return Reason(
        f"unshading {grid.names[cell]} would put the {grid.names[one.letter]}s of {named(grid, twins)} in one region",
        one.clues + other.clues,
        linking(grid, joined, twins),
        showing(grid, open_in(grid, joined.cells), [cell]),
    )
