"""The solution guide: the ideas and the hard steps in full, and the routine between them in a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby
from statistics import median_low

from deduce.core.trace import Fact
from deduce.core.wording import kind_of, place_in
from deduce.narration.beats import Beat
from deduce.narration.figures import progress_figure
from deduce.narration.outline import LETTERS, Outline, Part
from deduce.narration.paragraphs import Writer
from deduce.narration.telling import title_of
from deduce.narration.walkthrough import Passage, Prose, Span, joined, prose

NAMED = 2
"""As many techniques as the sentence for a stretch names."""
SPELT_OUT = 4
"""As many marks as it names. More are counted."""
SHORT = 3
"""A stretch of so few sentences, whose marks are named, waits for the next picture."""


class Guide:
    def __init__(self, writer: Writer, outline: Outline) -> None:
        self._writer, self._outline, self._techniques = writer, outline, writer.trace.techniques
        self._shown: set[str] = set()
        # The wording takes turns, as a writer's would.
        self._openings = cycle(("It soon follows that", "A little routine then shows that", "Before long,"))
        self._turns = cycle(range(3))

    def write(self, part: Part, number: int) -> Iterator[Passage]:
        featured = self._featured(part, is_first=number == 1)
        for is_featured, run in groupby(enumerate(part.beats), key=lambda pair: pair[0] in featured):
            beats = [beat for _, beat in run]
            yield from self._writer.write(beats, featured=True) if is_featured else [self._stretch(beats, part)]

    def _featured(self, part: Part, is_first: bool) -> set[int]:
        """The break-in, the hard steps and what each gives at once, the letters, and a typical use of a new idea."""
        beats = part.beats
        gains = [self._outline.answers([beat]) for beat in beats]
        chosen = {at for at, beat in enumerate(beats) if beat.is_hard or not beat.step.conclusions}
        chosen |= {at + 1 for at in chosen if not gains[at] and any(gains[at + 1 : at + 2])}
        letters = [at for at, facts in enumerate(gains) if any(kind_of(fact.at) == "letter" for fact in facts)]
        for at in letters[:LETTERS]:
            # A letter that is read off a cell, or is the last candidate, owes all to the step before.
            chosen |= {at - 1, at} - {-1} if beats[at].step.tier == 1 and not beats[at].copied else {at}
        if is_first:
            chosen.add(0)
        chosen |= {at for at, beat in enumerate(beats) if any(map(_is_nearly_solved, beat.marks))}
        fresh = (name for name in part.ideas if name not in self._shown)
        if (idea := next(fresh, "")) and idea not in {beats[at].step.technique for at in chosen}:
            # A use with fewer premises than most is apt to be a degenerate one.
            usual = median_low(len(step.premises) for step in self._writer.trace.steps if step.technique == idea)
            uses = (at for at, beat in enumerate(beats) if beat.step.technique == idea)
            chosen.add(max(uses, key=lambda at: min(usual, len(beats[at].step.premises))))
        self._shown.update(beats[at].step.technique for at in chosen)
        # A lone step between two others is no shorter summed up.
        return chosen | {at for at in range(len(beats)) if {at - 1, at + 1} <= {-1, *chosen, len(beats)}}

    def _stretch(self, beats: Sequence[Beat], part: Part) -> Passage:
        before = self._writer.sheet.scene()
        folded = tuple(self._writer.write(beats, pictures=False))
        figure = progress_figure(before, self._writer.sheet.scene(), "New marks")
        steps = tuple(step for passage in folded for step in passage.steps)
        answers, titles = self._outline.answers(beats), self._titles(beats)
        marks = answers or self._writer.teller.news(beats[-1], self._writer.sheet)
        if len(answers) <= SPELT_OUT:
            opening = "Routine steps show that" if beats[0] is part.beats[0] else next(self._openings)
            named = Span(self._writer.teller.words.say(marks), "mark")
            said = prose(f"{opening} ", named, " (", joined(titles, ", "), ").")
        else:
            said = self._summary(beats, marks, titles)
        waits = len(beats) <= SHORT and len(marks) <= SPELT_OUT
        return Passage(said, figures=() if waits else (figure,), steps=steps, scene=figure.scene, folded=folded)

    def _titles(self, beats: Sequence[Beat]) -> list[Prose]:
        uses = Counter(beat.step.technique for beat in beats for _ in range(beat.step.tier))
        main = [name for name, _ in uses.most_common() if not self._techniques[name]["copies"]][:NAMED]
        return [prose(title_of(self._techniques[name])) for name in main or list(uses)[:1]]

    def _summary(self, beats: Sequence[Beat], marks: Sequence[Fact], titles: Sequence[Prose]) -> Prose:
        """Where to pick up the thread, and what comes of it."""
        first = beats[0].step
        start = next((" ".join(clue) for clue in first.phrase.mentions), place_in(first.conclusions[0].at))
        gains = [prose(gain) for gain in self._outline.tally(marks)]
        gains += [prose(Span(f"{at} = {values[0]}", "mark")) for at, values in marks if kind_of(at) == "letter"]
        *rest, last = gains
        gained = joined([joined(rest, ", "), last], " and ")
        has_others = len({beat.step.technique for beat in beats}) > len(titles)
        means = prose("mostly by " if has_others else "by ", joined(titles, " and "))
        if self._outline.finishes(beats):
            return prose(f"The rest is routine: go on from {start}, ", means, ".")
        return (
            prose(f"Routine work from {start} gives ", gained, " (", joined(titles, ", "), ")."),
            prose(f"Carry on from {start}, ", means, ", for ", gained, "."),
            prose(f"From {start}, ", gained, " follow, ", means, "."),
        )[next(self._turns)]


def _is_nearly_solved(fact: Fact) -> bool:
    return kind_of(fact.at) == "letter" and len(fact.values) == 2
