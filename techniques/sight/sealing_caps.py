from collections.abc import Iterator

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Site
from deduce.core.grid import Grid
from deduce.core.lookahead import Stroke, look_ahead
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import shaded
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import each_wall_contact
from deduce.rules.sight.sight import Sight, each_sight

from .completing import Completion, Fails, ruled_out, would_seal

EXAMPLE = Example("kurodoko", grid=". . . . . / . 2 . . . / . . . . . / . . . . . / . . . . .", finds="shaded: r2c3")


def each_sight_and_its_walls(board: Board) -> list[Site]:
    contacts = [site.watch[0] for site in each_wall_contact(board)]
    return [
        Site(clue, place, [*watch, *[contacts[cell] for ray in clue.rays for cell in ray]])
        for clue, place, watch in each_sight(board)
    ]


@technique(tier=3, needs=(Sight, Apart, Connected), on=each_sight_and_its_walls, example=EXAMPLE, lookahead=True)
def sealing_caps(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A clue cannot be completed in a way whose shaded cells would close a wall.

    Completing a clue shades a cell at the end of each line of sight. Round a small clue these touch at their
    corners, and with the border or a wall nearby they may cut the grid in two. A 2 diagonal to a corner cannot
    look inward, since its other neighbours would seal the corner.
    """
    yield from ruled_out(grid, clue, seals)


def seals(grid: Grid, way: Completion) -> Fails | None:
    return look_ahead(grid, lambda: [Stroke(shaded(way.caps))]).failure if would_seal(grid, way.caps) else None
