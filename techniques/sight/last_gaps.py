from collections.abc import Iterator
from functools import cache, partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.lookahead import pencilled
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import (
    holding,
    named,
    open_word,
    opened,
    shaded_in,
    shaded_noun,
    undecided_in,
    whole_grid,
)
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import Walls, has_walls
from deduce.rules.sight.arms import Outlook, seen
from deduce.rules.sight.sight import Outlooks, Sight

EXAMPLE = Example("kurodoko", grid=". . . . . / . . 3 . . / . . . . . / . . . . . / . . . . .", finds="open: r1c2")

MOST_GAPS = 2


@technique(tier=4, needs=(Sight, Apart, Connected), on=whole_grid, example=EXAMPLE, lookahead=True)
def last_gaps(grid: Grid, _: None) -> Iterator[Deduction]:
    """A cell is open if shading it leaves gaps in a wall that would show a clue too much.

    When two cells would together close a wall, shading one opens the other. So a shaded cell opens more than its
    neighbours. Look for a nearly complete clue that has such gaps in line.
    """
    if not has_walls(grid.board):
        return
    rivals = cache(partial(grid.tracker(Walls).rivals, grid))
    outlooks = grid.tracker(Outlooks)
    in_reach = [cell for cell in undecided_in(grid, grid.lattice.cells) if outlooks.reaching(cell)]
    for cell in sorted({rival for gap in in_reach for rival in rivals(gap)}):
        beside = undecided_in(grid, grid.lattice.neighbours[cell])
        for clue, after in outlooks.supposing([cell], beside + rivals(cell)).items():
            if after.missing < 0:
                fresh = undecided_in(grid, sorted(other for other, _ in seen(after.arms)))
                if 0 < len(gaps := [other for other in fresh if other not in beside]) <= MOST_GAPS:
                    yield Deduction(opened([cell]), partial(why, grid, clue, cell, gaps, after))


def why(grid: Grid, clue: Sight, cell: int, gaps: list[int], after: Outlook) -> Reason:
    walls = {gap: grid.tracker(Walls).closed_by([cell, gap]) for gap in gaps}
    shapes = {gap: wall.shape(grid) for gap, wall in walls.items()}
    if gaps[1:] and len(set(shapes.values())) == 1:
        made = f"each of {named(grid, gaps)} the last gap in {shapes[gaps[0]]}"
    else:
        made = ", and ".join(f"{grid.names[gap]} the last gap in {shape}" for gap, shape in shapes.items())
    beside = undecided_in(grid, sorted(other for other, _ in seen(after.arms) if other not in gaps))
    opens = f"{named(grid, gaps)} {open_word(grid.board)}"
    if beside:
        opens += f", and {named(grid, beside)} too beside the {shaded_noun(grid.board)}"
    because = (
        f"{shaded_in(grid, [cell])} would make {made}. "
        f"With {opens}, {clue.label} would see at least {clue.number - after.missing} cells"
    )
    return Reason(
        because,
        clue.clues,
        [mark for wall in walls.values() for mark in wall.built(grid)] + holding(grid, seen(after.arms)),
        walls[gaps[0]].witness(grid)
        | clue.lines(grid, (arm.shortest for arm in after.arms))
        | pencilled(grid, opened([*gaps, *beside])),
    )
