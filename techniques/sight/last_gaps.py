from collections.abc import Iterator
from functools import cache, partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.apart import Apart
from deduce.rules.arms import Outlook, in_turn, seen
from deduce.rules.connected import Connected
from deduce.rules.shading import holding, named, opened, shaded_in, undecided_in, whole_grid
from deduce.rules.sight import Outlooks, Sight
from deduce.rules.walls import Walls, has_walls

EXAMPLE = Example("kurodoko", grid=". . . . . / . . 3 . . / . . . . . / . . . . . / . . . . .", finds="open: r1c2")


@technique(tier=4, needs=(Sight, Apart, Connected), on=whole_grid, example=EXAMPLE)
def last_gaps(grid: Grid, _: None) -> Iterator[Deduction]:
    """A cell is open if shading it leaves gaps in a wall that would show a clue too much.

    When two cells would together close a wall, shading one opens the other. So a shaded cell opens more than its
    neighbours. Look for a nearly complete clue that has such gaps in line.
    """
    if not has_walls(grid.board):
        return
    rivals = cache(partial(grid.tracker(Walls).rivals, grid))
    outlooks = grid.tracker(Outlooks)
    gaps = [cell for cell in undecided_in(grid, grid.lattice.cells) if outlooks.reaching(cell)]
    for cell in sorted({rival for gap in gaps for rival in rivals(gap)}):
        opens = undecided_in(grid, grid.lattice.neighbours[cell]) + rivals(cell)
        for clue, after in outlooks.supposing([cell], opens).items():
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
