"""The parts of a walkthrough, and what each of them achieves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

from deduce.core.trace import Fact, Trace
from deduce.core.wording import Vocabulary, capitalised, counted, kind_of, listed
from deduce.drawing.scene import places_of
from deduce.narration.beats import Beat, Script
from deduce.narration.signposts import area_of, jump, whereabouts

PART = 13
"""The usual number of sentences in a part."""
MOST_PARTS = 14
LETTERS = 3
"""As many letters as a heading gives the digits of."""


class Part(NamedTuple):
    title: str
    beats: list[Beat]
    ideas: list[str]
    """The techniques above the easiest, by how much of its work they do."""


def difficulty(beat: Beat) -> float:
    return beat.step.tier + beat.step.length + len(beat.step.because) / 1000 if beat.is_hard else 0


class Outline:
    def __init__(self, trace: Trace, script: Script, beats: Sequence[Beat]) -> None:
        self._trace, self._script, self._beats = trace, script, beats
        self._words = Vocabulary.of(trace.puzzle)
        hardest = max(beats, key=difficulty, default=None)
        self._crux = hardest if hardest and hardest.is_hard else None
        settled: dict[str, int] = {}
        for number, step in enumerate(trace.steps if trace.status == "solved" else (), 1):
            for fact in step.conclusions:
                if script.is_answer(fact) or (len(fact.values) == 1 and kind_of(fact.at) == "cell"):
                    settled.setdefault(fact.at, number)
        self._last_in = {area_of(trace.puzzle, place): n for at, n in settled.items() for place in places_of([at])}
        """The step that leaves no cell or line of a ninth of the grid undecided."""

    def parts(self) -> Iterator[Part]:
        used: set[str] = set()
        for start, end in pairwise(self._cuts()):
            beats = list(self._beats[start:end])
            ideas = self._ideas(beats, used)
            idea = next(iter(ideas), "")
            yield Part(self._title(beats, idea, idea in used), beats, ideas)
            used.add(idea)

    def finishes(self, beats: Sequence[Beat]) -> bool:
        return beats[-1] is self._beats[-1] and self._trace.status == "solved"

    def _title(self, beats: Sequence[Beat], idea: str, is_again: bool) -> str:
        if not beats[-1].step.conclusions:
            return "The end: a rule breaks"
        is_first, is_last = beats[0] is self._beats[0], self.finishes(beats)
        crux = next((at for at, beat in enumerate(beats) if beat is self._crux), None)
        stages = compress(("the break-in", "the crux", "the finish"), (is_first, crux is not None, is_last))
        name = capitalised(listed(stages))
        if crux is not None:
            own = [fact for fact in beats[crux].marks if len(fact.values) == 1 and kind_of(fact.at) == "cell"]
            marks = self.answers(beats[crux : crux + 1]) or own or self.answers(beats[crux:]) or beats[crux].marks
            return f"{name}: {self._words.say(marks[:1])}"
        solving = next((beat for beat in beats if self._letters(self.answers([beat]))), None)
        if solving and not name:
            clues = (capitalised(" ".join(clue)) for clue in solving.step.phrase.mentions)
            name = next(clues, self._name(solving.step.technique))
        elif not name:
            name = self._name(idea) + " again" * is_again if idea else "Following up"
        return f"{name}: {self._achieved(beats, is_last)}"

    def _name(self, technique: str) -> str:
        return self._trace.techniques[technique]["title"].partition(":")[0]

    def _achieved(self, beats: Sequence[Beat], is_finish: bool) -> str:
        facts = self.answers(beats)
        if is_finish and any(kind_of(fact.at) == "segment" for fact in facts):
            return listed([*self._letters(facts), "the loop closes"])
        if not facts:
            at, values = beats[-1].marks[-1]
            rest = f"the rest is {self._words.state(kind_of(at), values)}"
            return rest if is_finish else self._words.say(beats[-1].marks[:1])
        if letters := self._letters(facts):
            return listed(letters)
        done = [area for area, last in self._last_in.items() if any(last in beat.steps for beat in beats)][:2]
        if done and not is_finish:
            return f"{listed(done)} {'are' if done[1:] else 'is'} done"
        where = whereabouts(self._trace.puzzle, places_of(fact.at for fact in facts))
        if gains := self.tally([fact for fact in facts if kind_of(fact.at) != "segment"])[:2]:
            return f"{listed(gains)} {where}".strip()
        return f"the loop grows {where or 'from ' + facts[0].at.partition('-')[0]}"

    def _letters(self, facts: Sequence[Fact]) -> list[str]:
        letters = [fact for fact in facts if kind_of(fact.at) == "letter"]
        if len(letters) > LETTERS:
            return [f"{listed(fact.at for fact in letters)} are solved"]
        return [self._words.say([fact]) for fact in letters]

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
            return "loop segment", "loop segments"
        one, many = (self._words.state(kind_of(fact.at), fact.values, plural) for plural in (False, True))
        return (f"{one} cell", f"{one} cells") if one == many else (one.partition(" ")[2], many)

    def _cuts(self) -> list[int]:
        """Parts of about equal length, each starting if it can on the way to a hard step, or after a milestone."""
        beats = self._beats
        if not beats:
            return []
        lengths = [0, *accumulate(0.5 if beat.is_reeled_off else 1 + beat.step.length / 2 for beat in beats)]
        size = max(PART, lengths[-1] / MOST_PARTS)
        starts = [0, *(at for at in range(1, len(beats)) if self.answers(beats[at - 1 : at])), len(beats)]
        best: dict[int, tuple[float, list[int]]] = {0: (0, [0])}
        for end, after in pairwise([*starts[1:], len(beats)]):
            appeal = self._appeal(end, after)
            options = (
                (score + appeal - 6 * ((lengths[end] - lengths[start]) / size - 1) ** 2, [*cuts, end])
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

    def _ideas(self, beats: Sequence[Beat], used: set[str]) -> list[str]:
        """One that an earlier part has been named for counts for less."""
        weights: Counter[str] = Counter()
        for beat in beats:
            if (tier := min(beat.step.tier, 4)) > 1:
                weights[beat.step.technique] += len(beat.argued) * 4 ** (tier - (beat.step.technique in used))
        return [name for name, _ in weights.most_common()]
