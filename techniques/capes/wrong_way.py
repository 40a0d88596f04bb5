from collections.abc import Callable, Iterator, Sequence
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site, in_turn
from deduce.core.grid import Grid
from deduce.core.layer import ANY, Mark
from deduce.core.lookahead import Failure, Stroke, look_ahead
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.shading.cells import undecided_in
from deduce.rules.shading.colours import coloured

from .glances import at_a_glance, told
from .lines import LOOKING, Cape, capes_of
from .passages import has_thin_paths, thin_paths

WRONG = Example("nurimisaki", ". ? . ? . / . . . . . / . . . . . / . ? . . . / ? . . . .", "shaded: r3c2")
EITHER = Example("nurimisaki", "? . . . . / . . ? . . / . . . . . / . . . . . / . . . . 2", "open: r4c4")


def all_capes(board: Board) -> list[Site]:
    """One site, since a line may cut off cells that lie far from it."""
    return [Site(capes_of(board, thin_paths(board)), None, coloured(board.lattice.cells, ANY))]


@technique(tier=3, needs=has_thin_paths, on=all_capes, example=WRONG, lookahead=True, cost=20)
def wrong_way(grid: Grid, capes: list[Cape]) -> Iterator[Deduction]:
    """Picture a circle looking one way. If that breaks a rule at a glance, shade its neighbour on that side.

    The line is open, and the cell at its end and the circle's other neighbours are shaded. Check whether that
    fills a 2x2 block, leaves a dead end or cuts off some open cells, and what it does to the next circle: two
    circles that share a neighbour both look through it.
    """
    for glances in (False, True):
        for cape in capes:
            for heading in cape.headings(grid):
                if failure := look_ahead(grid, partial(strokes, grid, cape, heading, glances)).failure:
                    first = cape.line(heading)[0][0]
                    yield Deduction([(first, ~cape.rule.colour)], partial(why_not, grid, cape, heading, failure))


def strokes(grid: Grid, cape: Cape, heading: int, glances: bool, ending: Sequence[Stroke] = ()) -> Iterator[Stroke]:
    rule, (line, cap) = cape.rule, cape.line(heading)
    sides = [cell for cell in rule.neighbours[cape.cell] if cell != line[0]]
    new = undecided_in(grid, [*line, *cap, *sides])
    marks = [*coloured(line, rule.colour), *coloured([*cap, *sides], ~rule.colour)]
    yield Stroke(marks, partial(why_drawn, grid, cape, heading))
    yield from at_a_glance(grid, rule, new) if glances else ()
    yield from ending


def why_drawn(grid: Grid, cape: Cape, heading: int, marks: list[Mark]) -> Reason:
    near = cape.rule.neighbours[cape.cell]
    clues = cape.clue.clues if cape.clue and any(cell not in near for cell, _ in marks) else ()
    return Reason(told(grid, [mark for mark in marks if mark[0] != cape.line(heading)[0][0]]), clues)


def why_not(grid: Grid, cape: Cape, heading: int, failure: Callable[[], Failure]) -> Reason:
    failed = failure()
    label = cape.label() if any(reason.clues for _, reason in failed.strokes) else cape.rule.label(cape.cell)
    return failed.reason(f"if {label} looked {LOOKING[heading]}, {failed.told}")


@technique(tier=4, needs=has_thin_paths, on=all_capes, example=EITHER, lookahead=True, cost=20)
def either_direction(grid: Grid, capes: list[Cape]) -> Iterator[Deduction]:
    """When a circle has two directions left, mark what follows at a glance from both.

    Picture each line in turn, with the shaded cells round it. A 2 in a corner is the classic case: its line is
    one cell long and must turn, so the cell diagonal to the 2 is open whichever way it looks.
    """
    for cape in capes:
        if len(headings := cape.headings(grid)) == 2:
            one, other = (look_ahead(grid, partial(strokes, grid, cape, heading, True)) for heading in headings)
            for mark in one.marks if not (one.failure or other.failure) else ():
                if mark in other.marks:
                    yield Deduction([mark], partial(why_both, grid, cape, headings, mark))


def why_both(grid: Grid, cape: Cape, headings: list[int], mark: Mark) -> Reason:
    looks = f"{cape.label()} [looks|would look] {listed((LOOKING[heading] for heading in headings), 'or')}"
    reasons = [Reason(looks, (), cape.rule.closed(grid, cape.cell), cape.rule.witness(cape.cell))]
    for heading in headings:
        # Ending a way on the mark cuts it down to the strokes that lead there.
        ending = [Stroke([], lambda _: Reason("", (), [mark]))]
        reached = look_ahead(grid, partial(strokes, grid, cape, heading, True, ending)).failure
        assert reached
        way = reached()
        clauses = ", and ".join(reason.because for _, reason in way.strokes if reason.because) or told(grid, [mark])
        reasons.append(way.reason(f"if it looked {LOOKING[heading]}, {clauses}"))
    return in_turn(*reasons)
