"""Sentences gathered into paragraphs, with signposts and pictures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from deduce.core.trace import Step, Trace
from deduce.drawing.scene import opening
from deduce.narration.beats import Beat, Told
from deduce.narration.figures import step_figure
from deduce.narration.grounds import Record
from deduce.narration.sheet import Sheet
from deduce.narration.signposts import break_in, jump
from deduce.narration.telling import Teller, title_of
from deduce.narration.walkthrough import Passage, Prose, Span, joined, plain, prose

PARAGRAPH = 45
"""A paragraph of this many words ends with the next mark of the answer."""
RECURRING = 3
"""A technique that is used this often is worth stating in general."""
SPACING = 6
"""An idea gets no picture within this many sentences of another picture."""


class Writer:
    """Writes steps of a trace, a stretch at a time."""

    def __init__(self, trace: Trace, verbatim: bool = False, is_excerpt: bool = False) -> None:
        """An excerpt has no break-in, and states no technique in general."""
        self._is_excerpt = is_excerpt
        self.trace, self.record = trace, Record(trace)
        self.sheet = Sheet(opening(trace.puzzle))
        self.teller = Teller(trace.puzzle, trace.techniques, verbatim)
        self.uses = Counter(step.technique for step in trace.steps)
        self._stated: set[tuple[str, bool]] = set()
        self._featured: set[str] = set()
        self._last: Step | None = None
        self._unpictured = SPACING
        self._marked = 0
        """The sheet has the steps up to this one."""

    def beats(self, steps: Told, spoken: Iterable[int] = ()) -> list[Beat]:
        return self.teller.beats(steps, self.sheet, spoken)

    def write(self, beats: Sequence[Beat], featured: bool = False, pictures: bool = True) -> list[Passage]:
        """A reader of the featured steps alone must be able to follow them."""
        paragraphs: list[Passage] = []
        is_closed, is_full = True, False
        for beat in beats:
            self._catch_up(beat)
            is_idea = self._is_idea(beat, featured)
            is_landmark = beat is beats[-1] if self._is_excerpt else not self._last
            is_pictured = pictures and self._is_pictured(beat, is_landmark, is_idea, featured)
            signpost = self._signpost(beat, under_heading=not paragraphs)
            stands_alone = bool(beat.step.cases) or self.teller.verbatim
            is_due = is_closed or (is_full and not beat.is_reeled_off)
            if starts := is_due or is_idea or beat.is_hard or stands_alone or bool(signpost):
                self.teller.in_view = [clue for clue in beat.step.phrase.mentions if " ".join(clue) in signpost]
            whole = featured and beat.step.technique not in self._featured
            if featured and not self._is_excerpt:
                self.teller.set_named(beat.step.technique, not whole)
            self._featured.update([beat.step.technique] * featured)
            idea = self.teller.idea(beat.step.technique) if is_idea else ()
            passage = self._illustrated(self.teller.tell(beat, self.sheet, whole), beat, is_pictured)
            passage = replace(passage, settles=self.record.settles(beat), grounds=self.record.grounds(beat))
            passage = replace(passage, asides=tuple(self.record.asides(beat)))
            if starts:
                label = prose(Span(f"Step {passage.steps[0]}." * self.teller.verbatim, "number"))
                paragraphs.append(replace(passage, prose=joined([label, prose(signpost), idea, passage.prose], " ")))
            else:
                paragraphs[-1] = _merged(paragraphs[-1], passage)
            length = len(plain(paragraphs[-1].prose).split())
            is_done = any(map(self.teller.script.is_answer, beat.marks))
            is_closed = stands_alone or is_pictured or length >= 2 * PARAGRAPH
            is_full = is_done and length >= PARAGRAPH
        return paragraphs

    def mention(self, technique: str) -> Prose:
        """A technique's title, for a reader of the featured steps alone, who may not have met it."""
        if self.has_shown(technique):
            return prose(title_of(self.trace.techniques[technique]))
        self._stated.add((technique, True))
        return self.teller.gloss(technique)

    def has_shown(self, technique: str) -> bool:
        return technique in self._featured or (technique, True) in self._stated

    def _catch_up(self, beat: Beat) -> None:
        """Steps that are not told are on the grid all the same."""
        for step in self.trace.steps[self._marked : min(beat.steps) - 1]:
            self.sheet.mark(step.conclusions)
        self._marked = max(beat.steps)

    def _is_idea(self, beat: Beat, featured: bool) -> bool:
        """Whether to state the technique in general, which is done once. The easiest are their own statement."""
        step = beat.step
        if self._is_excerpt or self.uses[step.technique] < RECURRING:
            return False
        if step.tier == 1 or step.cases or not step.conclusions:
            return False
        is_stated = {(step.technique, featured), (step.technique, True)} & self._stated
        self._stated.add((step.technique, featured))
        return not is_stated

    def _is_pictured(self, beat: Beat, is_landmark: bool, is_idea: bool, featured: bool) -> bool:
        step = beat.step
        is_key = is_landmark or not step.conclusions or step.tier > 3 or (beat.is_hard and featured)
        is_telling = is_idea or (beat.is_hard and self.teller.is_new(beat))
        is_pictured = is_key or (is_telling and (featured or self._unpictured >= SPACING))
        self._unpictured = 0 if is_pictured else self._unpictured + 1
        return is_pictured

    def _signpost(self, beat: Beat, under_heading: bool) -> str:
        step = beat.step
        if self._last and not step.conclusions:
            return "Now a rule breaks."
        if self.trace.techniques[step.technique]["bookkeeping"]:
            return ""
        puzzle, last, self._last = self.trace.puzzle, self._last, beat.argued[-1]
        if not last:
            return "" if self._is_excerpt else break_in(puzzle, step)
        return "" if under_heading or self._is_excerpt or beat.is_reeled_off else jump(puzzle, last, step)

    def _illustrated(self, passage: Passage, beat: Beat, is_pictured: bool) -> Passage:
        if not is_pictured:
            return replace(passage, cases=tuple(replace(case, figure=None) for case in passage.cases), figures=())
        if beat.step.cases or not passage.scene:
            return passage
        title = self.trace.techniques[beat.step.technique]["title"]
        return replace(passage, figures=(step_figure(passage, title),))


def _merged(first: Passage, second: Passage) -> Passage:
    return Passage(
        prose(first.prose, " ", second.prose),
        figures=second.figures,
        steps=first.steps + second.steps,
        scene=second.scene,
        parts=(*(first.parts or (first,)), replace(second, figures=())),
    )
