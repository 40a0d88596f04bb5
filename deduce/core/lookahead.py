"""Testing the few ways that a clue can go: pencil one in, draw what follows at a glance, and see if a rule breaks.

A technique offers the ways. The rules' own checks say what breaks, and the failure is cut to what it rests on.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, starmap
from typing import NamedTuple

from deduce.core.checks import checks_on
from deduce.core.deduction import Deduction, Premise, Reason, Why, in_turn
from deduce.core.grid import Checkpoint, Grid
from deduce.core.layer import Mark
from deduce.core.phrase import Argument, conditional
from deduce.core.trace import Witness
from deduce.core.wording import listed

MOST_FAILURES = 3
"""One sentence dismisses ways for no more different reasons than this."""


class Stroke(NamedTuple):
    """Marks in pencil. With none, it ends the way by an objection that no rule's check makes."""

    marks: Sequence[Mark]
    why: Callable[[list[Mark]], Reason] = lambda _: Reason("")
    """Given those of the marks that a failure rests on: a clause in the conditional that tells them, if any is due."""


Way = Callable[[], Iterable[Stroke]]
"""What is supposed, then what follows from it. Each stroke is on the grid before the next is asked for."""


class Failure(NamedTuple):
    strokes: list[tuple[list[Mark], Reason]]
    """Only those that the end rests on, each with the marks that matter."""
    end: Reason
    """The broken rule, in the conditional."""
    premises: list[Mark]
    """What it all takes from the real grid."""

    @property
    def told(self) -> str:
        """ "r1c2 would be open, and the 3 in r1c1 would see at least 4 cells"."""
        clauses = [reason.because for _, reason in self.strokes if reason.because]
        return f"{', '.join(clauses)}, and {self.end.because}" if clauses else self.end.because

    def reason(self, because: str) -> Reason:
        """An argument that rests on this failure."""
        clues = [clue for _, reason in (*self.strokes, ([], self.end)) for clue in reason.clues]
        looks_ahead = sum(len(marks) + bool(reason.because) for marks, reason in self.strokes) > 1
        return Reason(Argument(because, lookahead=looks_ahead), clues, self.premises, self.end.witness)


class Outcome(NamedTuple):
    marks: list[Mark]
    """All the new marks that were drawn."""
    failure: Callable[[], Failure] | None
    """If a rule broke. Call it with the grid as it stood."""


Drawn = tuple[Checkpoint, list[Mark], Stroke]
"""The grid before a stroke, and the marks that were new."""


def look_ahead(grid: Grid, way: Way) -> Outcome:
    start = grid.checkpoint()
    try:
        drawn, broken = _draw(grid, way)
    finally:
        grid.undo(start)
    return Outcome([mark for _, marks, _ in drawn for mark in marks], broken and partial(_failure, grid, way))


def _draw(grid: Grid, way: Way) -> tuple[list[Drawn], Why | None]:
    checks, masks = checks_on(grid, None), grid.masks
    drawn: list[Drawn] = []
    for stroke in way():
        if not stroke.marks:
            return drawn, partial(stroke.why, [])
        before, new = grid.checkpoint(), []
        for var, mask in stroke.marks:
            # A mark that the grid has ruled out is left for the rules to object to.
            if masks[var] & mask & grid.layout[var] and masks[var] & ~(stated := grid.stated(var, mask)):
                grid.narrow(var, stated, lightly=True)
                new.append((var, mask))
        drawn.append((before, new, stroke))
        due = {*chain.from_iterable(starmap(checks.watching, grid.changes))}
        grid.changes.clear()
        if due and (broken := checks.breach(grid, due)):
            return drawn, broken
    return drawn, None


def _failure(grid: Grid, way: Way, shown: Sequence[Mark] = ()) -> Failure:
    """Draws the way again, and rubs it out from the end, keeping the strokes that explain a premise.

    A way that breaks no rule ends instead in the marks that it has `shown`.
    """
    owed: dict[int, int] = {}

    def need(premises: Iterable[Premise]) -> None:
        for premise in premises:
            var, mask = (premise, grid[premise]) if isinstance(premise, int) else premise
            owed[var] = owed.get(var, 0) | grid.board.layers[var].every & ~mask

    start, kept = grid.checkpoint(), []
    try:
        drawn, broken = _draw(grid, way)
        assert broken or shown, "a way goes the same each time"
        need((end := broken() if broken else Reason("", premises=shown)).premises)
        for before, marks, stroke in reversed(drawn):
            grid.undo(before)
            if used := [(var, mask) for var, mask in marks if grid[var] & ~mask & owed.get(var, 0)]:
                for var, mask in used:
                    owed[var] &= mask
                kept.append((used, reason := stroke.why(used)))
                need(reason.premises)
    finally:
        grid.undo(start)
    premises = [(var, ~values) for var, values in owed.items() if values]
    witness = (end.witness or {}) | pencilled(grid, (mark for used, _ in reversed(kept) for mark in used))
    return Failure(kept[::-1], end._replace(because=conditional(end.because), witness=witness), premises)


def pencilled(grid: Grid, marks: Iterable[Mark]) -> Witness:
    """Draws these marks as supposed ones. Any that only narrows a place is left out."""
    left = ((var, grid.board.layers[var].values_in(mask & grid.layout[var])) for var, mask in marks)
    return {"supposed": [[grid.names[var], *values] for var, values in left if len(values) == 1]}


def whichever(grid: Grid, choice: Why, verb: str, ways: Mapping[str, Way]) -> Iterator[Deduction]:
    """Drop the ways that fail, and mark what the rest share. They must cover all that `choice` leaves possible.

    It reads: "The 2 in r5c5 needs 1 more side. If the 2 took the right, ... That leaves the top or the bottom",
    where `choice` gives the first sentence, `verb` is "the 2 took", and the ways are named "the right" and so on.
    """
    outcomes = {name: look_ahead(grid, way) for name, way in ways.items()}
    left = {name: marks for name, (marks, failure) in outcomes.items() if not failure}
    first, *others = left.values() or [[]]
    shared = [mark for mark in first if all(mark in marks for marks in others)]
    if shared or not left:
        failures = {name: failure() for name, (_, failure) in outcomes.items() if failure}
        if len({failure.told for failure in failures.values()}) <= MOST_FAILURES:
            start = partial(_why_shared, grid, choice, [ways[name] for name in left], shared)
            yield Deduction(shared, partial(_why_left, start, verb, failures, listed(left, "or")))


def _why_shared(grid: Grid, choice: Why, ways: Iterable[Way], shared: Sequence[Mark]) -> Reason:
    """The choice, with the grounds on which each way that is left draws the shared marks."""
    start, grounds = choice(), [_failure(grid, way, shared).reason("") for way in ways]
    return start._replace(
        clues=[*start.clues, *(clue for each in grounds for clue in each.clues)],
        premises=[*start.premises, *(premise for each in grounds for premise in each.premises)],
    )


def _why_left(choice: Why, verb: str, failures: Mapping[str, Failure], left: str) -> Reason:
    start = choice()
    if not failures:
        return start._replace(because=f"{start.because}: {left}")
    dropped = []
    for told in dict.fromkeys(failure.told for failure in failures.values()):
        alike = {name: failure for name, failure in failures.items() if failure.told == told}
        first, *rest = alike.values()
        dropped.append(first.reason(f"if {verb} {listed(alike, 'or')}, {told}"))
        dropped += [failure.reason("") for failure in rest]
    whole = in_turn(start, *dropped, Reason(f"that [leaves|would leave] {left or 'nothing'}"))
    return whole._replace(witness=start.witness)
