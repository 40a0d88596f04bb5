"""Which earlier marks a step rests on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from deduce.core.trace import Fact, Step

Source = tuple[int, Fact]
"""A conclusion, with the number of its step, counted from 1."""


def rests_on(steps: Sequence[Step], names: Iterable[str]) -> dict[int, Step]:
    """The steps behind what is known at these places, by number, each cut to the conclusions that are used."""
    history = _history(steps)
    goals = []
    for name in names:
        if sources := history.get(name):
            left = set.intersection(*(set(fact.values) for _, fact in sources))
            goals += _support(sources, Fact(name, tuple(left)))
    return leading_to(steps, goals)


def leading_to(steps: Sequence[Step], goals: Iterable[Source]) -> dict[int, Step]:
    """The same for chosen conclusions. A contradiction among the steps is always a goal."""
    history = _history(steps)
    used: dict[int, set[Fact]] = defaultdict(set)
    for number, fact in goals:
        used[number].add(fact)
    kept = {}
    for number in range(len(steps), 0, -1):
        step = steps[number - 1]
        for fact in step.conclusions:
            history[fact.at].pop()
        if number in used or not step.conclusions:
            kept[number] = step._replace(conclusions=tuple(fact for fact in step.conclusions if fact in used[number]))
            for premise in step.premises:
                for earlier, fact in _support(history[premise.at], premise):
                    used[earlier].add(fact)
    return dict(reversed(kept.items()))


def _history(steps: Sequence[Step]) -> dict[str, list[Source]]:
    history = defaultdict(list)
    for number, step in enumerate(steps, 1):
        for fact in step.conclusions:
            history[fact.at].append((number, fact))
    return history


def _support(sources: list[Source], premise: Fact) -> list[Source]:
    """The conclusions about a place that give a premise: one that says it all, else those that rule out a value."""
    allowed = set(premise.values)
    if whole := [source for source in sources if allowed.issuperset(source[1].values)]:
        return whole[-1:] if len(allowed) == 1 else whole[:1]
    owed = {value for _, fact in sources for value in fact.values} - allowed
    support = []
    for number, fact in sources:
        if not owed.issubset(fact.values):
            owed.intersection_update(fact.values)
            support.append((number, fact))
    return support
