"""Dropping the steps that nothing rests on, and bringing like steps together."""

from collections.abc import Hashable, Mapping, Sequence

from deduce.core.dependence import leading_to, sources
from deduce.core.trace import Entry, Status, Step

SCAFFOLDING = (("cross",), ("on",), ("off",))
"""Marks that help to find a solution but are no part of it."""
AT_A_GLANCE = 4
"""A step with no more marks keeps them all: told that a 0 takes no lines, a reader expects four crosses."""
IN_MIND = 10
"""A step with premises joins a like one only if that is among so many before it."""


def pruned(steps: Sequence[Step], techniques: Mapping[str, Entry], status: Status) -> tuple[Step, ...]:
    """Bookkeeping stays wherever its premises do, so that no picture lags behind the marks."""
    numbered = list(enumerate(steps, 1))
    if status != "solved" and all(step.conclusions for step in steps):
        return tuple(steps)  # Nobody knows yet what will lead somewhere.
    answers = {
        fact: number
        for number, step in reversed(numbered)
        for fact in step.conclusions
        if status == "solved" and len(fact.values) == 1 and fact.values not in SCAFFOLDING
    }
    needed, behind = leading_to(steps, [(number, fact) for fact, number in answers.items()]), sources(steps)
    kept: dict[int, Step] = {}
    for number, step in numbered:
        if techniques[step.technique]["bookkeeping"]:
            if all(earlier in kept and fact in kept[earlier].conclusions for earlier, fact in behind[number]):
                kept[number] = step
        elif number in needed:
            used, is_short = needed[number].conclusions, len(step.conclusions) <= AT_A_GLANCE
            facts = tuple(fact for fact in step.conclusions if fact in used or (is_short and len(fact.values) == 1))
            kept[number] = step._replace(conclusions=facts)
    return tuple(kept.values())


def gathered(steps: Sequence[Step], techniques: Mapping[str, Entry]) -> tuple[Step, ...]:
    """Each step is moved up to follow one that makes the same argument, if its premises are known by then."""
    behind = sources(steps)
    heads: dict[int, int] = {}
    """For each step, the first of the run that it is in."""
    latest: dict[Hashable, tuple[int, int]] = {}
    told = 0
    for number, step in enumerate(steps, 1):
        heads[number] = number
        if techniques[step.technique]["bookkeeping"] or step.cases or not step.conclusions:
            continue
        told += 1
        ready = max((heads[earlier] for earlier, _ in behind[number]), default=0)
        ideas = [(step.technique, step.idea), *([(step.technique, step.clues)] if step.clues else [])]
        for head, when in (latest[idea] for idea in ideas if idea in latest):
            if head > ready and (not step.premises or told - when <= IN_MIND):
                heads[number] = head
                break
        else:
            latest |= dict.fromkeys(ideas, (number, told))
    return tuple(steps[number - 1] for number in sorted(heads, key=heads.__getitem__))
