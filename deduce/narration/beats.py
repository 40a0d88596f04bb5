"""Steps divided into what one sentence tells."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field

from deduce.core.layer import layers_of
from deduce.core.phrase import Phrase
from deduce.core.puzzle import Value
from deduce.core.trace import Entry, Fact, Picture, Step
from deduce.core.wording import kind_of

Told = Mapping[int, Step]
"""Steps by their numbers, in order."""

ROUTINE = 2
"""The highest tier of a routine step."""
RUN = 6
"""The most steps that one sentence reels off."""


@dataclass
class Beat:
    argued: list[Step]
    """One step, or several that make the same argument."""
    is_reeled_off: bool = False
    """Whether they are instead so plain that their names will do, like a line along a corridor."""
    steps: dict[int, Step] = field(default_factory=dict)
    """Those, and all the rest, by number."""
    written: list[Fact] = field(default_factory=list)
    """The last candidates that the argument leaves."""
    copied: list[Fact] = field(default_factory=list)
    """The digits that come with those just written, because they stand for the same letter."""
    chores: list[Step] = field(default_factory=list)
    """What goes without saying."""

    @property
    def step(self) -> Step:
        return self.argued[0]

    @property
    def is_hard(self) -> bool:
        return self.step.tier > ROUTINE

    @property
    def marks(self) -> list[Fact]:
        return [*(fact for step in self.argued for fact in step.conclusions), *self.written, *self.copied]


class Script:
    """Knows which steps of a puzzle need how much saying."""

    def __init__(self, puzzle: Picture, techniques: Mapping[str, Entry]) -> None:
        self._techniques, self._layers = techniques, layers_of(puzzle)
        self._has_only_digits = not any(layer.named for layer in self._layers.values())
        self._met: set[str] = set()
        self._gists: Counter[Phrase] = Counter()
        """How many sentences have had each."""

    def is_answer(self, fact: Fact) -> bool:
        """Whether a mark is part of the solution as it is printed."""
        kind = kind_of(fact.at)
        return len(fact.values) == 1 and kind != "visit" and fact.values[0] not in self._layers[kind].left_blank

    def is_chore(self, step: Step, supposed: bool = False) -> bool:
        """Whether a standing rule covers a step. Inside a what-if, only one that strikes out candidates is safe."""
        if not step.conclusions or any(map(self.is_answer, step.conclusions)):
            return False
        if supposed and any(len(values) == 1 and kind_of(at) != "visit" for at, values in step.conclusions):
            return False
        return self._techniques[step.technique]["bookkeeping"] or self._is_plain_copy(step)

    def beats(
        self,
        steps: Told,
        possible: Callable[[str], tuple[Value, ...]],
        supposed: bool = False,
        spoken: Container[int] = (),
    ) -> Iterator[Beat]:
        """`possible` gives the values at a place before the first step. A `spoken` step gets a sentence regardless."""
        known: dict[str, set[Value]] = {}
        beat, waiting = None, Beat([])
        for number, step in steps.items():
            is_last = is_digit(step) and all(known.get(at, {*possible(at)}) == {*left} for at, left in step.conclusions)
            for at, values in step.conclusions:
                known[at] = known.get(at, {*possible(at)}).intersection(values)
            if number not in spoken and self.is_chore(step, supposed):
                (beat or waiting).chores.append(step)
            elif not (beat and self._joins(beat, step, is_last, supposed, number in spoken)):
                if beat:
                    yield beat
                beat, waiting = waiting, Beat([])
                beat.argued.append(step)
                beat.is_reeled_off = number not in spoken and self._is_plain(step, supposed)
                if not supposed:
                    self._met.add(step.technique)
                    self._gists[step.gist] += 1
            (beat or waiting).steps[number] = step
        if beat:
            yield beat

    def _joins(self, beat: Beat, step: Step, is_last: bool, supposed: bool, is_spoken: bool) -> bool:
        """Add a step to a sentence if it belongs there."""
        if is_last and not beat.is_reeled_off and any(at == step.conclusions[0].at for at, _ in beat.marks):
            beat.written += step.conclusions
        elif is_spoken or not step.conclusions or step.cases:
            return False
        elif self._is_plain_copy(step) and is_digit(step) and self._takes_up(beat, step):
            beat.copied += step.conclusions
        elif beat.is_reeled_off and self._is_plain(step, supposed):
            if len(beat.argued) == RUN:
                return False
            beat.argued.append(step)
        elif not (beat.is_reeled_off or beat.is_hard or beat.copied or beat.written) and _is_like(beat.step, step):
            beat.argued.append(step)
        else:
            return False
        return True

    def _takes_up(self, beat: Beat, step: Step) -> bool:
        """Whether a copy only passes on the one digit that a sentence has just written."""
        digits = [fact for fact in beat.marks if self.is_answer(fact)]
        return {fact.values for fact in digits} == {step.conclusions[0].values} and not {*digits}.isdisjoint(
            step.premises
        )

    def _is_plain_copy(self, step: Step) -> bool:
        """Whether a step passes values between a cell and the letter that is printed in it."""
        places = {fact.at for fact in (*step.premises, *step.conclusions)}
        return self._techniques[step.technique]["copies"] and places.issuperset(step.clues)

    def _is_plain(self, step: Step, supposed: bool) -> bool:
        """Whether its name tells the reader all that a sentence would."""
        if step.tier > ROUTINE or not step.conclusions:
            return False
        if self._techniques[step.technique]["bookkeeping"]:
            return supposed or step.technique in self._met
        if supposed or step.technique not in self._met:
            return False
        if step.gist.parts and not step.gist.mentions and self._gists[step.gist] > 1:
            return True
        return step.tier == 1 and (self._has_only_digits if is_digit(step) else is_loop_routine(step))


def is_loop_routine(step: Step) -> bool:
    """Whether a step follows from the loop alone."""
    return not step.clues and all(kind_of(at) in ("segment", "visit") for at, _ in (*step.premises, *step.conclusions))


def is_digit(step: Step) -> bool:
    """Whether a step writes in one digit and does nothing else."""
    return [type(value) for _, values in step.conclusions for value in values] == [int]


def _is_like(first: Step, step: Step) -> bool:
    """Whether the first's sentence serves for the other, with at most its clue changed."""
    if first.technique != step.technique or first.idea != step.idea or not first.phrase.parts:
        return False
    return len(step.shortest.mentions) < 2 or step.shortest == first.shortest
