"""Steps divided into what one sentence tells."""

from collections import Counter, deque
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Set
from dataclasses import dataclass, field

from deduce.core.layer import layers_of
from deduce.core.phrase import Phrase
from deduce.core.puzzle import Value
from deduce.core.trace import Entry, Fact, Picture, Step
from deduce.core.wording import kind_of
from deduce.narration.candidates import Candidates, Culprits

Told = Mapping[int, Step]
"""Steps by their numbers, in order."""

ROUTINE = 2
"""The highest tier of a routine step."""
FRESH = 2
"""A sentence that is among so many before need not be said again."""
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
    culprits: Culprits = field(default_factory=dict)
    """What ruled out their rivals."""
    copied: list[Fact] = field(default_factory=list)
    """What the same then goes for, because it stands for the same letter."""
    chores: list[Step] = field(default_factory=list)
    """What goes without saying."""
    links: Set[Hashable] = frozenset()
    """For a what-if's chain: the copies that the reader has seen made."""

    @property
    def step(self) -> Step:
        return self.argued[0]

    @property
    def is_hard(self) -> bool:
        return self.step.tier > ROUTINE or self.step.lookahead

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
        self._recent: deque[Phrase] = deque(maxlen=FRESH)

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
        links: Set[Hashable] = frozenset(),
    ) -> Iterator[Beat]:
        """`possible` gives the values at a place before the first step. A `spoken` step gets a sentence regardless."""
        candidates, links = Candidates(possible), set(links)
        beat, waiting = None, Beat([])
        used = {fact for step in steps.values() for fact in step.premises} if supposed else set()
        written: set[Fact] = set()
        for number, step in steps.items():
            is_last = [candidates.left(at) == {*left} and len(left) == 1 for at, left in step.conclusions] == [True]
            if is_last and step.premises == step.conclusions:
                step = candidates.with_the_others(step)
            is_spoken = number in spoken
            if beat and not is_spoken and (self._is_plain_copy(step) or _link(step) in links) and _echoes(beat, step):
                beat.copied += step.conclusions
            elif not is_spoken and (self.is_chore(step, supposed) or (is_last and step.conclusions[0] in written)):
                (beat or waiting).chores.append(step)
            elif not (beat and self._joins(beat, step, is_last, supposed, is_spoken)):
                if beat:
                    yield beat
                beat, waiting = waiting, Beat([])
                beat.argued.append(step)
                beat.is_reeled_off = not is_spoken and self._is_plain(step, supposed)
                beat.links = frozenset(links if step.cases else ())
                if not supposed:
                    self._met.add(step.technique)
                    self._gists[step.gist] += 1
                    self._recent.append(step.shortest)
            (beat or waiting).steps[number] = step
            if beat and is_last and step.conclusions[0] not in written:
                beat.culprits = candidates.culprits(step.conclusions[0].at)
            candidates.take_in(step, is_silent=step in (beat or waiting).chores[-1:])
            if used and beat and beat.argued == [step] and not beat.is_reeled_off:
                # A chain has no pencil marks to look at, so a last candidate that it needs is told at once.
                for last in filter(used.__contains__, candidates.last_left_by(step)):
                    beat.written.append(last)
                    beat.culprits = candidates.culprits(last.at)
                    written.add(last)
            if self._techniques[step.technique]["copies"]:
                links.add(_link(step))
        if beat:
            yield beat

    def _joins(self, beat: Beat, step: Step, is_last: bool, supposed: bool, is_spoken: bool) -> bool:
        """Add a step to a sentence if it belongs there."""
        if is_last and not beat.is_reeled_off and any(at == step.conclusions[0].at for at, _ in beat.marks):
            beat.written += step.conclusions
        elif is_spoken or not step.conclusions or step.cases:
            return False
        elif beat.is_reeled_off and self._is_plain(step, supposed):
            if len(beat.argued) == RUN:
                return False
            beat.argued.append(step)
        elif not (beat.is_reeled_off or beat.is_hard or beat.copied or beat.written) and _is_like(beat.step, step):
            beat.argued.append(step)
        else:
            return False
        return True

    def _is_plain_copy(self, step: Step) -> bool:
        """Whether a step passes values between a cell and the letter that is printed in it."""
        places = {fact.at for fact in (*step.premises, *step.conclusions)}
        return self._techniques[step.technique]["copies"] and places >= {*step.clues}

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
        if step.shortest.mentions and step.shortest in self._recent:
            return True
        return step.tier == 1 and (self._has_only_digits if is_digit(step) else is_loop_routine(step))


def _link(step: Step) -> Hashable:
    """What a copy equates: its clue, and the cell whose digits it speaks of."""
    facts = (fact for fact in (*step.premises, *step.conclusions) if isinstance(fact.values[-1], int))
    return step.technique, step.clues, frozenset(fact.at for fact in facts if kind_of(fact.at) == "cell")


def _echoes(beat: Beat, copy: Step) -> bool:
    """Whether a copy only passes on what a sentence has just said of its one place."""
    if not beat.marks or not copy.conclusions:
        return False
    *_, (source, values) = said = [fact for fact in beat.marks if fact not in beat.copied]
    if {at for at, _ in said} != {source} or not isinstance(values[-1], int):
        return False
    reached = {at for at, _ in beat.marks}
    (target, passed), *more = copy.conclusions
    is_same = passed == values or (len(passed) > 1 and {*passed} < {*values} - {"shaded"})
    return is_same and not more and target not in reached and any(at in reached for at, _ in copy.premises)


def is_loop_routine(step: Step) -> bool:
    """Whether a step follows from the loop alone."""
    return not step.clues and all(kind_of(at) in ("segment", "visit") for at, _ in (*step.premises, *step.conclusions))


def is_digit(step: Step) -> bool:
    """Whether a step writes in one digit and does nothing else."""
    return [type(value) for _, values in step.conclusions for value in values] == [int]


def _is_like(first: Step, step: Step) -> bool:
    """Whether the first's sentence serves for the other: with its clue changed, or on another side of that clue."""
    if first.technique != step.technique or not first.phrase.parts:
        return False
    if first.idea == step.idea:
        return len(step.shortest.mentions) < 2 or step.shortest == first.shortest
    values = {values for each in (first, step) for _, values in each.conclusions}
    is_mirrored = len(first.clues) == 1 and first.clues == step.clues and len(values) == 1
    return is_mirrored and isinstance(min(values)[0], str) and {*first.conclusions}.isdisjoint(step.premises)
