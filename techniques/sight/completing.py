"""A supposed mark, the ways that it leaves to complete a clue, and how to tell that they all fail."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.grid import Grid, view
from deduce.core.layer import Mark
from deduce.core.lookahead import Failure
from deduce.rules.shading.cells import OPEN, SHADED, is_undecided, named, open_word, shaded_in, undecided_in
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import Walls, has_walls
from deduce.rules.sight.arms import spelled
from deduce.rules.sight.clue import Sight, outlook
from deduce.rules.sight.ways import Case, Lengths, caps_beside, cases, grounds


class Completion(NamedTuple):
    """The undecided cells that one way would settle, the supposed one among them."""

    clue: Sight
    caps: tuple[int, ...]
    opens: tuple[int, ...]
    is_only: bool
    """Whether the supposed mark leaves no other way."""


Fails = Callable[[], Failure]


def ruled_out(grid: Grid, clue: Sight, test: Callable[[Grid, Completion], Fails | None]) -> Iterator[Deduction]:
    """The opposite of each mark that leaves the clue one way or two, all of which fail the test."""
    tested = cache(partial(test, grid))  # Many marks lead to the same way.
    for case in cases(outlook(grid, clue), grid.lattice):
        cell, mask = case.supposed
        if case.ways and is_undecided(grid[cell]):
            failures = []
            for lengths in case.ways:
                if not (failure := tested(_completion(grid, clue, case, lengths))):
                    break
                failures.append(failure)
            else:
                yield Deduction([(cell, ~mask)], partial(_why, grid, clue, case, failures))


def _completion(grid: Grid, clue: Sight, case: Case, lengths: Lengths) -> Completion:
    arms, (cell, mask) = list(zip(outlook(grid, clue).arms, lengths, strict=True)), case.supposed
    caps = [arm.cells[length] for arm, length in arms if length < arm.longest]
    opens = undecided_in(grid, [seen for arm, length in arms for seen in arm.cells[arm.shortest : length]])
    if cell not in (alike := caps if mask == SHADED else opens):
        alike.append(cell)
    return Completion(clue, tuple(caps), tuple(opens), len(case.ways) == 1)


def _why(grid: Grid, clue: Sight, case: Case, fails: Sequence[Fails]) -> Reason:
    sees, (cell, mask) = outlook(grid, clue), case.supposed
    opening = f"if {grid.names[cell]} were {grid.board.layers[cell].words['shaded' if mask == SHADED else 'open'][0]}"
    if mask == SHADED and (beside := caps_beside(sees, cell, grid.lattice)):
        opening += f", with {named(grid, beside)} {open_word(grid.board)} beside it"
    sights = [spelled(zip(sees.arms, lengths, strict=True)) for lengths in case.ways]
    failures = [failure() for failure in fails]
    if len(failures) == 1:
        ending, leads = f"to see exactly {sights[0]}", ["that"]
    else:
        ending, leads = f"two ways left: seeing just {sights[0]}, or just {sights[1]}", ["the first", "the second"]
    because = f"{opening}, {clue.label} would have {ending}"
    start = Reason(because, clue.clues, grounds(sees), clue.lines(grid, case.ways[0]))
    either = [upshot(grid, "either", cell, failure) for failure in failures]
    if len(either) == 2 and either[0].because == either[1].because:
        return in_turn(start, either[0], either[1]._replace(because=""))
    return in_turn(start, *(upshot(grid, lead, cell, failure) for lead, failure in zip(leads, failures, strict=True)))


def upshot(grid: Grid, lead: str, supposed: int, failure: Failure) -> Reason:
    """ "That would put a pillar in r1c1. Then ...". The supposed mark goes without saying."""
    marks: list[Mark] = [mark for marks, reason in failure.strokes if not reason.because for mark in marks]
    opens, caps = (sorted(cell for cell, mask in marks if mask == kind and cell != supposed) for kind in (OPEN, SHADED))
    deeds = [f"open {named(grid, opens)}"] * bool(opens) + [f"put {shaded_in(grid, caps)}"] * bool(caps)
    if deeds:
        return failure.reason(f"{lead} would {' and '.join(deeds)}. Then {failure.told}")
    return failure.reason(f"also, {failure.told}" if lead == "that" else f"with {lead}, {failure.told}")


def would_seal(grid: Grid, caps: Sequence[int]) -> bool:
    """Whether these undecided cells would close a wall, on a board that forbids it."""
    walls = _walls(grid, None)
    return bool(walls) and walls[0].would_close(caps)


@view(lambda _: ())
def _walls(grid: Grid, _: None) -> list[Walls]:
    return [grid.tracker(Walls)] if grid.board.has(Connected) and has_walls(grid.board) else []
