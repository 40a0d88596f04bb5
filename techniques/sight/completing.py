"""A supposed mark, the ways that it leaves to complete a clue, and how to tell that they all fail."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.grid import Grid, view
from deduce.core.lattice import Lattice
from deduce.core.layer import bits
from deduce.core.lookahead import Failure
from deduce.rules.shading.cells import OPEN, SHADED, is_undecided, named, open_word, shaded_in
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.walls import Walls, has_walls
from deduce.rules.sight.arms import Outlook, spelled
from deduce.rules.sight.sight import Sight, outlook
from deduce.rules.sight.ways import Case, Lengths, caps_beside, cases, grounds


class Completion(NamedTuple):
    """The undecided cells that one way would settle, the supposed one among them."""

    caps: tuple[int, ...]
    opens: tuple[int, ...]
    is_only: bool
    """Whether the supposed mark leaves no other way."""


Fails = Callable[[], Failure]


def ruled_out(grid: Grid, clue: Sight, test: Callable[[Grid, Completion], Fails | None]) -> Iterator[Deduction]:
    """The opposite of each mark that leaves the clue one way or two, all of which fail the test."""
    tested: dict[Completion, Fails | None] = {}  # Many marks lead to the same way.
    for case, ways in _completions(outlook(grid, clue), grid.lattice):
        cell, mask = case.supposed
        if is_undecided(grid[cell]):
            failures = []
            for way in ways:
                if not (failure := tested[way] if way in tested else tested.setdefault(way, test(grid, way))):
                    break
                failures.append(failure)
            else:
                yield Deduction([(cell, ~mask)], partial(_why, grid, clue, case, failures))


@lru_cache(maxsize=2048)
def _completions(sees: Outlook, lattice: Lattice) -> list[tuple[Case, list[Completion]]]:
    return [(case, [_completion(sees, case, way) for way in case.ways]) for case in cases(sees, lattice) if case.ways]


def _completion(sees: Outlook, case: Case, lengths: Lengths) -> Completion:
    arms, (cell, mask) = list(zip(sees.arms, lengths, strict=True)), case.supposed
    caps = [arm.cells[length] for arm, length in arms if length < arm.longest]
    opens = [arm.cells[stop] for arm, length in arms for stop in bits(arm.stops) if stop < length]
    if cell not in (alike := caps if mask == SHADED else opens):
        alike.append(cell)
    return Completion(tuple(caps), tuple(opens), len(case.ways) == 1)


def _why(grid: Grid, clue: Sight, case: Case, fails: Sequence[Fails]) -> Reason:
    sees, (cell, mask) = outlook(grid, clue), case.supposed
    opening = f"if {grid.names[cell]} were {grid.board.layers[cell].words['shaded' if mask == SHADED else 'open'][0]}"
    failures = [failure() for failure in fails]
    if alone := next((failure for failure in failures if not _deeds(grid, [cell], failure)), None):
        return alone.reason(f"{opening}, {alone.told}")
    if beside := caps_beside(sees, cell, grid.lattice) if mask == SHADED else []:
        opening += f", with {named(grid, beside)} {open_word(grid.board)} beside it"
    sights = [spelled(zip(sees.arms, lengths, strict=True)) for lengths in case.ways]
    if len(failures) == 1:
        ending, leads = f"to see exactly {sights[0]}", ["that"]
    else:
        ending, leads = f"two ways left: seeing just {sights[0]}, or just {sights[1]}", ["the first", "the second"]
    because = f"{opening}, {clue.label} would have {ending}"
    # One picture can hold one way. It has the last, with the rule that this breaks.
    start = Reason(because, clue.clues, grounds(sees), clue.lines(grid, case.ways[-1]))
    either = [upshot(grid, "either", [cell, *beside], failure) for failure in failures]
    if len(either) == 2 and either[0].because == either[1].because:
        return in_turn(start, either[0], either[1]._replace(because=""))
    return in_turn(
        start, *(upshot(grid, lead, [cell, *beside], failure) for lead, failure in zip(leads, failures, strict=True))
    )


def upshot(grid: Grid, lead: str, said: list[int], failure: Failure) -> Reason:
    """ "That would put a pillar in r1c1. Then ...", without a second word on the cells that are `said`."""
    if deeds := _deeds(grid, said, failure):
        return failure.reason(f"{lead} would {deeds}. Then {failure.told}")
    return failure.reason(f"then {failure.told}" if lead == "that" else f"with {lead}, {failure.told}")


def _deeds(grid: Grid, said: list[int], failure: Failure) -> str:
    marks = [mark for marks, reason in failure.strokes if not reason.because for mark in marks if mark[0] not in said]
    opens, caps = (sorted(cell for cell, mask in marks if mask == kind) for kind in (OPEN, SHADED))
    return " and ".join([f"open {named(grid, opens)}"] * bool(opens) + [f"put {shaded_in(grid, caps)}"] * bool(caps))


def would_seal(grid: Grid, caps: Sequence[int]) -> bool:
    """Whether these undecided cells would close a wall, on a board that forbids it."""
    walls = _walls(grid, None)
    return bool(walls) and walls[0].would_close(caps)


@view(lambda _: ())
def _walls(grid: Grid, _: None) -> list[Walls]:
    return [grid.tracker(Walls)] if grid.board.has(Connected) and has_walls(grid.board) else []
