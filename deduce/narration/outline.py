"""The parts of a walkthrough, and what each of them achieves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deduce.core.trace import Fact, Trace
from deduce.core.wording import Vocabulary, counted, kind_of, listed
from deduce.drawing.scene import places_of
from deduce.narration.beats import Beat, Script
from deduce.narration.signposts import jump, whereabouts

PART = 13
"""The usual number of sentences in a part."""
MOST_PARTS = 14
LETTERS = 3
"""As many letters as a heading names."""


class Part(NamedTuple):
    title: str
    beats: list[Beat]
    idea: str
    """The technique that does most of its work, if one does."""


def difficulty(beat: Beat) -> int:
    return beat.step.tier + beat.step.length if beat.is_hard else 0


class Outline:
    def __init__(self, trace: Trace, script: Script, beats: Sequence[Beat]) -> None:
        self._trace, self._script, self._beats = trace, script, beats
        self._words = Vocabulary.of(trace.puzzle)
        hardest = max(beats, key=difficulty, default=None)
        self._crux = hardest if hardest and hardest.is_hard else None

    def parts(self) -> Iterator[Part]:
        used: set[str] = set()
        cuts = self._cuts()
        for start, end in pairwise(cuts):
            beats = list(self._beats[start:end])
            idea = self._idea(beats, used)
            used.add(idea)
            if has_crux := any(beat is self._crux for beat in beats):
                name = "The crux" if start else "The break-in and the crux"
            elif not start:
                name = "The break-in"
            elif end == cuts[-1] and self._trace.status == "solved":
                name = "The finish"
            else:
                name = self._trace.techniques[idea]["title"].partition(":")[0] if idea else "Routine steps"
            yield Part(f"{name}: {self._achievement(beats, has_crux)}", beats, idea)

    def answers(self, beats: Sequence[Beat]) -> list[Fact]:
        return list(dict.fromkeys(fact for beat in beats for fact in beat.marks if self._script.is_answer(fact)))

    def tally(self, facts: Sequence[Fact]) -> list[str]:
        """["4 pillars", "2 digits"], letters aside."""
        counts = Counter(self._nouns(fact) for fact in facts if kind_of(fact.at) != "letter")
        return [counted(count, *nouns) for nouns, count in counts.items()]

    def _nouns(self, fact: Fact) -> tuple[str, str]:
        if isinstance(fact.values[0], int):
            return "digit", "digits"
        if kind_of(fact.at) == "segment":
            return "piece of the loop", "pieces of the loop"
        one, many = (self._words.state(kind_of(fact.at), fact.values, plural) for plural in (False, True))
        return (f"{one} cell", f"{one} cells") if one == many else (one.partition(" ")[2], many)

    def _cuts(self) -> list[int]:
        """Parts of about equal length, each starting if it can on the way to a hard step, or after a milestone."""
        beats = self._beats
        if not beats:
            return []
        size = max(PART, len(beats) / MOST_PARTS)
        starts = [0, *(at for at in range(1, len(beats)) if self.answers(beats[at - 1 : at])), len(beats)]
        best: dict[int, tuple[float, list[int]]] = {0: (0, [0])}
        for end, after in pairwise([*starts[1:], len(beats)]):
            appeal = self._appeal(end, after)
            options = (
                (score + appeal - 6 * ((end - start) / size - 1) ** 2, [*cuts, end])
                for start, (score, cuts) in best.items()
            )
            best[end] = max(options)
        return best[len(beats)][1]

    def _appeal(self, start: int, end: int) -> float:
        """Of a new part here. The beats up to `end` lead to the next mark of the answer."""
        lead, last = self._beats[start:end], self._beats[start - 1]
        if not lead:
            return 0
        hardest = max(beat.step.tier for beat in lead)
        is_crux = any(beat is self._crux for beat in lead)
        kinds = [{kind_of(fact.at) == "segment" for fact in self.answers(part)} for part in (lead, [last])]
        solved_letter = any(kind_of(fact.at) == "letter" for fact in self.answers([last]))
        moves = kinds[0] != kinds[1] or bool(jump(self._trace.puzzle, last.step, lead[0].step))
        return hardest / 2 + 3 * is_crux + solved_letter + 1.5 * moves - 2

    def _idea(self, beats: Sequence[Beat], used: set[str]) -> str:
        weights: Counter[str] = Counter()
        for beat in beats:
            if not self._trace.techniques[beat.step.technique]["copies"] and beat.step.conclusions:
                weight = len(beat.argued) * 4 ** min(beat.step.tier, 4)
                weights[beat.step.technique] += weight // (1 + 2 * (beat.step.technique in used))
        return max(weights, key=weights.__getitem__, default="")

    def _achievement(self, beats: Sequence[Beat], has_crux: bool) -> str:
        if not beats[-1].step.conclusions:
            return "a rule breaks"
        if has_crux:
            after = beats[next(at for at, beat in enumerate(beats) if beat is self._crux) :]
            if gained := self.answers(after):
                return self._words.say(gained[:1])
        facts = self.answers(beats)
        if 0 < len(letters := [fact for fact in facts if kind_of(fact.at) == "letter"]) <= LETTERS:
            return listed(self._words.say([letter]) for letter in letters)
        if not facts:
            return self._words.say(beats[-1].marks[:1])
        gains = [counted(len(letters), "letter")] if letters else self.tally(facts)[:2]
        return f"{listed(gains)} {whereabouts(self._trace.puzzle, places_of(fact.at for fact in facts))}".strip()
