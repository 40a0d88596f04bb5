"""The solution guide: the ideas and the hard steps in full, and the routine between them in a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby
from statistics import median_low

from deduce.core.layer import layers_of
from deduce.core.trace import Fact
from deduce.core.wording import kind_of, place_in
from deduce.drawing.scene import is_pencilled
from deduce.narration.beats import Beat
from deduce.narration.figures import progress_figure
from deduce.narration.outline import LETTERS, Outline, Part
from deduce.narration.paragraphs import Writer
from deduce.narration.walkthrough import Passage, Prose, Span, joined, prose

SPELT_OUT = 4
"""As many marks as the sentence for a stretch names. More are counted."""
SHORT = 3
"""A stretch of so few sentences, whose marks are named, waits for the next picture."""


class Guide:
    def __init__(self, writer: Writer, outline: Outline) -> None:
        self._writer, self._outline, self._techniques = writer, outline, writer.trace.techniques
        self._sources, self._layers = writer.record.sources, layers_of(writer.trace.puzzle)
        self.pictured = writer.sheet.scene()
        """The grid when its new marks were last pictured."""
        # The wording takes turns, as a writer's would.
        self._openings = cycle(("It follows that ", "Next, ", "Before long, "))
        self._turns = cycle(range(3))

    def write(self, part: Part, number: int) -> Iterator[Passage]:
        featured, done = self._featured(part, is_first=number == 1), 0
        self.pictured = self._writer.sheet.scene()
        for is_featured, run in groupby(enumerate(part.beats), key=lambda pair: pair[0] in featured):
            beats = [beat for _, beat in run]
            done += len(beats)
            if is_featured:
                yield from self._writer.write(beats, featured=True)
            else:
                yield self._stretch(beats, part.beats[done:], opens_part=done == len(beats))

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
        fresh = (name for name in part.ideas[:1] if not self._writer.has_shown(name))
        if (idea := next(fresh, "")) and idea not in {beats[at].step.technique for at in chosen}:
            # A use with fewer premises than most is apt to be a degenerate one.
            usual = median_low(len(step.premises) for step in self._writer.trace.steps if step.technique == idea)
            uses = (at for at, beat in enumerate(beats) if beat.step.technique == idea)
            chosen.add(max(uses, key=lambda at: min(usual, len(beats[at].step.premises))))
        # A lone step between two others is no shorter summed up.
        return chosen | {at for at in range(len(beats)) if {at - 1, at + 1} <= {-1, *chosen, len(beats)}}

    def _stretch(self, beats: Sequence[Beat], after: Sequence[Beat], opens_part: bool) -> Passage:
        """`after` are the beats that follow it in its part."""
        before = self._writer.sheet.scene()
        folded = tuple(self._writer.write(beats, pictures=False))
        figure = progress_figure(before, self._writer.sheet.scene(), "New marks")
        steps = tuple(step for passage in folded for step in passage.steps)
        answers, means = self._outline.answers(beats), self._means(beats)
        bounds = self._bounds(beats, after[0]) if after else []
        if len(answers) > SPELT_OUT or (not answers and self._outline.finishes(beats)):
            said = self._summary(beats, answers, means)
            said = prose(said, " Also, ", self._named(bounds), ".") if bounds else said
        else:
            marks = [*answers, *bounds] or self._writer.teller.news(beats[-1], self._writer.sheet)
            opening = "Last, " if self._outline.finishes(beats) else "First, " if opens_part else next(self._openings)
            said = prose(opening, self._named(marks), means, ".")
        if len(beats) <= SHORT and len(answers) <= SPELT_OUT and not self._outline.finishes(beats):
            return Passage(said, steps=steps, scene=figure.scene, folded=folded)
        self.pictured = self._writer.sheet.scene()
        return Passage(said, figures=(figure,), steps=steps, scene=figure.scene, folded=folded)

    def _named(self, marks: Sequence[Fact]) -> Span:
        return Span(self._writer.teller.words.say(marks), "mark")

    def _bounds(self, beats: Sequence[Beat], user: Beat) -> list[Fact]:
        """The candidates from a stretch that the next sentence uses and writes over, so that no picture has them."""
        used = {fact for number, step in user.steps.items() if step in user.argued for _, fact in self._sources[number]}
        written = {at for at, values in user.marks if len(values) == 1}
        found = (fact for beat in beats for fact in beat.marks if fact in used and fact.at in written)
        bounds = (fact for fact in found if is_pencilled(self._layers[kind_of(fact.at)], fact.values))
        return [self._writer.teller.as_news(fact, self._writer.sheet) for fact in bounds]

    def _means(self, beats: Sequence[Beat]) -> Prose:
        """The technique that does most of the work. If that is under half, also the next, if the reader has met it."""
        uses = Counter(beat.step.technique for beat in beats for _ in range(beat.step.tier))
        main, *others = [name for name, _ in uses.most_common() if not self._techniques[name]["copies"]] or list(uses)
        names = [main, *filter(self._writer.has_shown, others[: 2 * uses[main] <= uses.total()])]
        return prose(", using ", joined(map(self._writer.mention, names), " and "))

    def _summary(self, beats: Sequence[Beat], marks: Sequence[Fact], means: Prose) -> Prose:
        """Where to pick up the thread, and what comes of it."""
        first = beats[0].step
        start = next((" ".join(clue) for clue in first.phrase.mentions), place_in(first.conclusions[0].at))
        if self._outline.finishes(beats):
            return prose(f"The rest is routine: go on from {start}", means, ".")
        gains = [prose(gain) for gain in self._outline.tally(marks)]
        gains += [prose(Span(f"{at} = {values[0]}", "mark")) for at, values in marks if kind_of(at) == "letter"]
        *rest, last = gains
        gained = joined([joined(rest, ", "), last], " and ")
        return (
            prose(f"Routine work from {start} gives ", gained, means, "."),
            prose(f"Carry on from {start} for ", gained, means, "."),
            prose(f"From {start}, ", gained, " follow", means, "."),
        )[next(self._turns)]


def _is_nearly_solved(fact: Fact) -> bool:
    return kind_of(fact.at) == "letter" and len(fact.values) == 2
