"""The solution guide: the ideas and the hard steps in full, and the routine between them in a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from deduce.core.wording import kind_of, place_in
from deduce.narration.beats import Beat
from deduce.narration.figures import progress_figure
from deduce.narration.outline import LETTERS, Outline, Part
from deduce.narration.paragraphs import Writer
from deduce.narration.telling import title_of
from deduce.narration.walkthrough import Passage, Prose, Span, joined, prose

NAMED = 2
"""As many techniques as the sentence for a stretch names."""


class Guide:
    def __init__(self, writer: Writer, outline: Outline) -> None:
        self._writer, self._outline, self._techniques = writer, outline, writer.trace.techniques
        self._shown: set[str] = set()

    def write(self, part: Part, number: int) -> Iterator[Passage]:
        featured = self._featured(part, is_first=number == 1)
        for is_featured, run in groupby(enumerate(part.beats), key=lambda pair: pair[0] in featured):
            beats = [beat for _, beat in run]
            yield from self._writer.write(beats, featured=True) if is_featured else [self._stretch(beats, number)]

    def _featured(self, part: Part, is_first: bool) -> set[int]:
        """The break-in, the hard steps and what each gives at once, the letters, and the first use of the idea."""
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
        if part.idea and part.idea not in self._shown | {beats[at].step.technique for at in chosen}:
            chosen.add(next(at for at, beat in enumerate(beats) if beat.step.technique == part.idea))
        self._shown.update(beats[at].step.technique for at in chosen)
        # A lone step between two others is no shorter summed up.
        return chosen | {at for at in range(len(beats)) if {at - 1, at + 1} <= {-1, *chosen, len(beats)}}

    def _stretch(self, beats: Sequence[Beat], number: int) -> Passage:
        before = self._writer.sheet.scene()
        folded = tuple(self._writer.write(beats, pictures=False))
        figure = progress_figure(before, self._writer.sheet.scene(), number)._replace(caption="New marks")
        steps = tuple(step for passage in folded for step in passage.steps)
        return Passage(self._summary(beats), figures=(figure,), steps=steps, scene=figure.scene, folded=folded)

    def _summary(self, beats: Sequence[Beat]) -> Prose:
        """Where to pick up the thread, and what comes of it."""
        uses = Counter(beat.step.technique for beat in beats for _ in range(beat.step.tier))
        main = [name for name, _ in uses.most_common() if not self._techniques[name]["copies"]][:NAMED]
        titles = joined((prose(title_of(self._techniques[name])) for name in main or list(uses)[:1]), ", ")
        first = beats[0].step
        start = next((" ".join(clue) for clue in first.phrase.mentions), place_in(first.conclusions[0].at))
        facts = self._outline.answers(beats)
        gains = [prose(gain) for gain in self._outline.tally(facts)]
        gains += [prose(Span(f"{at} = {values[0]}", "mark")) for at, values in facts if kind_of(at) == "letter"]
        *rest, last = gains or [prose("the marks shown")]
        said = joined([joined(rest, ", "), last], " and ")
        return prose(f"From {start}, routine steps (", titles, ") give ", said, ".")
