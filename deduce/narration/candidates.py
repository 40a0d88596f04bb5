"""The candidates that a reader has been told of, and those that went without a word."""

from collections.abc import Callable, Iterable, Iterator

from deduce.core.phrase import Phrase
from deduce.core.puzzle import Value
from deduce.core.trace import Fact, Step
from deduce.core.wording import listed

FEW = 3
"""As many values, or places that rule them out, as a reader keeps in mind."""

Culprits = dict[Value, str]
"""For each value that bookkeeping struck out at a place, the place whose mark did it."""


class Candidates:
    def __init__(self, possible: Callable[[str], tuple[Value, ...]]) -> None:
        """`possible` gives the values at a place before the first step."""
        self._possible = possible
        self._left: dict[str, set[Value]] = {}
        self._culprits: dict[str, Culprits] = {}

    def left(self, at: str) -> set[Value]:
        return self._left.get(at) or set(self._possible(at))

    def culprits(self, at: str) -> Culprits:
        return dict(self._culprits.get(at, {}))

    def take_in(self, step: Step, is_silent: bool) -> None:
        for at, values in step.conclusions:
            culprits = self._culprits.setdefault(at, {})
            if is_silent:
                culprit = next(
                    (place for place in (*(fact.at for fact in step.premises), *step.clues) if place != at), ""
                )
                culprits |= dict.fromkeys(self.left(at).difference(values), culprit)
            elif len(values) > 1:  # What is said no longer needs what went unsaid.
                self._culprits[at] = {value: culprit for value, culprit in culprits.items() if value in values}
            self._left[at] = self.left(at).intersection(values)

    def last_left_by(self, step: Step) -> Iterator[Fact]:
        """The digits that a step, once taken in, has left alone without naming them."""
        for at, values in step.conclusions:
            if len(values) > 1 and [type(value) for value in self.left(at)] == [int]:
                yield Fact(at, tuple(self.left(at)))

    def with_the_others(self, step: Step) -> Step:
        """A last candidate is no reason: say what the others were, and what rules them out."""
        ((at, (value,)),) = step.conclusions
        culprits = self.culprits(at)
        if not (gone := sorted(digit for digit in culprits if isinstance(digit, int))):
            return step
        if len(gone) > FEW:
            every = "every other" if isinstance(value, int) else "every"
            because = f"{every} digit for {at} [is|would be] ruled out{by(gone, culprits)}"
        else:
            verb = f"[{'are' if gone[1:] else 'is'}|would be]"
            left = listed(sorted([value, *gone], key=str), "or")
            because = f"{at} can only be {left}, and {listed(gone)} {verb} ruled out{by(gone, culprits)}"
        return step._replace(phrase=Phrase.of(because), gist=Phrase())


def by(gone: Iterable[Value], culprits: Culprits) -> str:
    """ " by r1c1 and B", if a few places rule out all these values."""
    places = dict.fromkeys(culprits.get(value, "") for value in gone)
    return f" by {listed(places)}" if all(places) and len(places) <= FEW else ""
