from collections.abc import Iterator
from functools import cache, partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.apart import Apart
from deduce.rules.connected import Connected
from deduce.rules.shading import holding, masks_with, named, opened, shaded_in, undecided_in, whole_grid
from deduce.rules.sight import Outlook, Sight, in_turn, look, outlook, seen
from deduce.rules.walls import Walls, has_walls

EXAMPLE = Example("kurodoko", grid=". . . . . / . . 3 . . / . . . . . / . . . . . / . . . . .", finds="open: r1c2")


@technique(tier=4, needs=(Sight, Apart, Connected), on=whole_grid, example=EXAMPLE)
def last_gaps(grid: Grid, _: None) -> Iterator[Deduction]:
    """A cell is open if shading it leaves gaps in a wall that would show a clue too much.

    When two cells would together close a wall, shading one opens the other. So a shaded cell opens more than its
    neighbours. Look for a nearly complete clue that has such gaps in line.
    """
    walls, neighbours = grid.tracker(Walls), grid.lattice.neighbours
    rivals = cache(partial(walls.rivals, grid))
    for clue in grid.board.rules_of(Sight) if has_walls(grid.board) else ():
        arms, missing, _spare = outlook(grid, clue)
        reach = [
            cell for arm in arms for cell in undecided_in(grid, arm.cells[: arm.shortest + missing + 1][: arm.longest])
        ]
        for cell in dict.fromkeys(rival for gap in reach for rival in rivals(gap)):
            beside = undecided_in(grid, neighbours[cell])
            after = look(masks_with(grid, [cell], beside + rivals(cell)), clue)
            if after.missing < 0:
                yield Deduction(opened([cell]), partial(why, grid, clue, cell, after))


def why(grid: Grid, clue: Sight, cell: int, after: Outlook) -> Reason:
    fresh = undecided_in(grid, sorted(other for other, _ in seen(after.arms)))
    beside = [other for other in fresh if other in grid.lattice.neighbours[cell]]
    gaps = [other for other in fresh if other not in beside]
    walls = [grid.tracker(Walls).closed_by([cell, gap]) for gap in gaps]
    causes = [f"{named(grid, beside)} beside it"] if beside else []
    causes += [
        f"{grid.names[gap]} as the last gap in {wall.shape(grid)}" for gap, wall in zip(gaps, walls, strict=True)
    ]
    return in_turn(
        Reason(
            f"{shaded_in(grid, [cell])} would open {listed(causes)}",
            premises=[mark for wall in walls for mark in wall.built(grid)],
            witness=walls[0].witness(grid) if walls else None,
        ),
        Reason(
            f"that would show {clue.label} at least {clue.number - after.missing} cells",
            clue.clues,
            holding(grid, seen(after.arms)),
            clue.lines(grid, (arm.shortest for arm in after.arms)),
        ),
    )
