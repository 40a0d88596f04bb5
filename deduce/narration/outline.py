"""What a walkthrough tells, in which phases, and which moments get a picture."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from deduce.core.trace import Entry, Fact, Picture, Step, Trace
from deduce.narration.dependence import leading_to
from deduce.narration.signposts import jump
from deduce.narration.telling import Told, is_digit

PHASE = 20
"""The least number of steps in a phase, bookkeeping aside."""
MOST_PHASES = 10
MOST_FIGURES = 30
SPACING = 5
"""An easy step gets no picture within this many steps of another picture."""
SCAFFOLDING = (("cross",), ("on",), ("off",))
"""Marks that help to find a solution but are no part of it."""


def worth_telling(trace: Trace) -> dict[int, Step]:
    """The steps that settle something, and those that they rest on. Removals that lead nowhere are left out."""
    numbered = list(enumerate(trace.steps, 1))
    if trace.status != "solved" and all(step.conclusions for step in trace.steps):
        return dict(numbered)  # Nobody knows yet what will lead somewhere.
    goals = [
        (number, fact)
        for number, step in numbered
        for fact in step.conclusions
        if len(fact.values) == 1 and fact.values not in SCAFFOLDING
    ]
    kept = leading_to(trace.steps, goals)
    return {
        number: _with_settled(step, kept[number].conclusions, trace.techniques[step.technique])
        for number, step in numbered
        if number in kept
    }


def _with_settled(step: Step, used: tuple[Fact, ...], entry: Entry) -> Step:
    """A reader who is told that a 0 takes no lines expects all four crosses, whichever are used later."""
    whole = not entry["bookkeeping"]
    facts = tuple(fact for fact in step.conclusions if fact in used or (whole and len(fact.values) == 1))
    return step._replace(conclusions=facts)


def is_upkeep(step: Step, techniques: Mapping[str, Entry]) -> bool:
    """Whether a step only rubs out the candidates that a written digit rules out."""
    return (
        techniques[step.technique]["bookkeeping"]
        and bool(step.conclusions)
        and all(map(is_digit, step.premises))
        and bool(step.premises or step.clues)
        and all(len(fact.values) > 1 for fact in step.conclusions)
    )


def phases(puzzle: Picture, steps: Told, techniques: Mapping[str, Entry]) -> Iterator[Told]:
    """Stretches of about equal length, each starting if it can with a hard step or a jump."""
    main = [number for number, step in steps.items() if not techniques[step.technique]["bookkeeping"]]
    count = min(MOST_PHASES, max(len(main) // PHASE, 1 + (len(main) >= 6)))
    reach = len(main) // count // 3

    def novelty(place: int) -> int:
        step = steps[main[place]]
        return step.tier + 2 * bool(jump(puzzle, steps[main[place - 1]], step))

    middles = (len(main) * part // count for part in range(1, count))
    cuts = [main[max(range(middle - reach, middle + reach + 1), key=novelty)] for middle in middles]
    for first, after in pairwise([0, *cuts, max(steps, default=0) + 1]):
        if phase := {number: step for number, step in steps.items() if first <= number < after}:
            yield phase


def key_moments(puzzle: Picture, steps: Told, techniques: Mapping[str, Entry]) -> set[int]:
    """The break-in and any contradiction, then the hardest steps, a technique's first use before its later ones."""
    main = {number: step for number, step in steps.items() if not techniques[step.technique]["bookkeeping"]}
    first_uses = set({step.technique: number for number, step in reversed(main.items())}.values())

    def interest(number: int) -> int:
        step = main[number]
        return 2 * step.tier + 3 * (number in first_uses) + (2 + step.length) * bool(step.cases)

    hard = [number for number, step in main.items() if step.tier > 2 or (step.tier == 2 and number in first_uses)]
    cases = sum(len(step.cases) for step in main.values())
    room = min(MOST_FIGURES, 1 + len(main) // 16 + cases + puzzle["rows"] * puzzle["cols"] // 100)
    chosen = {*list(main)[:1], *(number for number, step in steps.items() if not step.conclusions)}
    for number in sorted(hard, key=interest, reverse=True):
        crowded = main[number].tier == 2 and not chosen.isdisjoint(range(number - SPACING, number + SPACING + 1))
        if room > 0 and not crowded and number not in chosen:
            chosen.add(number)
            room -= len(main[number].cases) or 1
    return chosen
