"""The solution guide: the ideas and the hard steps in full, and the routine between them in a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from deduce.core.wording import kind_of, listed
from deduce.narration.beats import Beat
from deduce.narration.figures import progress_figure
from deduce.narration.outline import Outline, Part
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
        """The break-in, the hard steps and what each gives at once, and the first use of the part's idea."""
        beats, answers = part.beats, self._outline.answers
        chosen = {at for at, beat in enumerate(beats) if beat.is_hard or not beat.step.conclusions}
        chosen |= {at + 1 for at in chosen if not answers(beats[at : at + 1]) and answers(beats[at + 1 : at + 2])}
        if is_first:
            chosen.add(0)
        self._shown.update(beats[at].step.technique for at in chosen)
        if part.idea and part.idea not in self._shown and self._techniques[part.idea]["tier"] > 1:
            self._shown.add(part.idea)
            chosen.add(next(at for at, beat in enumerate(beats) if beat.step.technique == part.idea))
        # A lone step between two others is no shorter summed up.
        return chosen | {at for at in range(len(beats)) if {at - 1, at + 1} <= {-1, *chosen, len(beats)}}

    def _stretch(self, beats: Sequence[Beat], number: int) -> Passage:
        before = self._writer.sheet.scene()
        folded = tuple(self._writer.write(beats, pictures=False))
        figure = progress_figure(before, self._writer.sheet.scene(), number)._replace(caption="The new marks.")
        steps = tuple(step for passage in folded for step in passage.steps)
        figures = (figure,) if self._outline.answers(beats) else ()
        return Passage(self._summary(beats), figures=figures, steps=steps, scene=figure.scene, folded=folded)

    def _summary(self, beats: Sequence[Beat]) -> Prose:
        uses = Counter(beat.step.technique for beat in beats for _ in range(beat.step.tier))
        main = [name for name, _ in uses.most_common() if not self._techniques[name]["copies"]][:NAMED]
        titles = joined((prose(title_of(self._techniques[name])) for name in main or list(uses)[:1]), ", ")
        facts = self._outline.answers(beats)
        letters = [f"{at} = {values[0]}" for at, values in facts if kind_of(at) == "letter"]
        gains = listed(self._outline.tally(facts)) or ("" if letters else "the marks that the next step uses")
        cipher = prose(", and " * bool(gains), Span(listed(letters), "mark")) if letters else ()
        return prose("Routine steps (", titles, f") give {gains}", cipher, ".")
