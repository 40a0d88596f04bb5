"""Which earlier marks a step rests on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from deduce.core.trace import Fact, Step

Source = tuple[int, Fact]
"""A conclusion, with the number of its step, counted from 1."""


def sources(steps: Sequence[Step]) -> dict[int, list[Source]]:
    """For each step, by number, the conclusions that give its premises."""
    history: dict[str, list[Source]] = defaultdict(list)
    found = {}
    for number, step in enumerate(steps, 1):
        found[number] = [source for premise in step.premises for source in _support(history[premise.at], premise)]
        for fact in step.conclusions:
            history[fact.at].append((number, fact))
    return found


def leading_to(steps: Sequence[Step], goals: Iterable[Source]) -> dict[int, Step]:
    """The steps behind these conclusions and any contradiction, by number, cut to the conclusions that are used."""
    behind, used, kept = sources(steps), set(goals), {}
    for number, step in reversed(list(enumerate(steps, 1))):
        facts = tuple(fact for fact in step.conclusions if (number, fact) in used)
        if facts or not step.conclusions:
            kept[number] = step._replace(conclusions=facts)
            used.update(behind[number])
    return dict(reversed(kept.items()))


def _support(history: list[Source], premise: Fact) -> list[Source]:
    """The conclusions about a place that give a premise: one that says it all, else those that rule out a value."""
    allowed = set(premise.values)
    if whole := [source for source in history if allowed.issuperset(source[1].values)]:
        return whole[:1]
    owed = {value for _, fact in history for value in fact.values} - allowed
    support = []
    while owed and history:  # A bound in its final form does the work of those before it.
        best = min(history, key=lambda source: len(owed.intersection(source[1].values)))
        if owed.issubset(best[1].values):
            break
        owed.intersection_update(best[1].values)
        support.append(best)
    return sorted(support, key=lambda source: source[0])
