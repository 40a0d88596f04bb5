"""Sentences gathered into paragraphs, with signposts and pictures."""

from dataclasses import replace

from deduce.core.trace import Step, Trace
from deduce.drawing.scene import opening
from deduce.narration.figures import step_figure
from deduce.narration.outline import is_upkeep, key_moments, named_only
from deduce.narration.sheet import Sheet
from deduce.narration.signposts import break_in, jump, meetings, with_pronoun
from deduce.narration.telling import SINGLES, THEN, Teller, Told, mention
from deduce.narration.walkthrough import Passage, Span, joined, plain, prose

PARAGRAPH = 55
"""Once a paragraph has this many words, only routine steps are added to it."""


class Writer:
    """Writes chosen steps of a trace, a stretch at a time."""

    def __init__(self, trace: Trace, steps: Told, brief: bool) -> None:
        self.trace, self.brief = trace, brief
        self.sheet = Sheet(opening(trace.puzzle))
        self._pictured = key_moments(trace.puzzle, steps, trace.techniques)
        named = named_only(trace.puzzle, steps, self._pictured) if brief else ()
        self._teller = Teller(trace.puzzle, trace.techniques, brief, named)
        self._last: Step | None = None
        self._met: set[str] = set()
        self._rubbed_out = 0
        """Upkeep is on the sheet up to this step."""

    def write(self, steps: Told) -> tuple[Passage, ...]:
        silent = {number for number, step in steps.items() if self.brief and is_upkeep(step, self.trace.techniques)}
        paragraphs = [rule for number in sorted(silent) if (rule := self._standing_rule(steps[number]))]
        for run in self._teller.runs({number: step for number, step in steps.items() if number not in silent}):
            passage, room = self._passage(run, first=not paragraphs)
            last = paragraphs[-1] if paragraphs else Passage()
            if last.steps and not last.cases and not last.figures and len(plain(last.prose).split()) < room:
                paragraphs[-1] = _merged(last, passage)
            else:
                paragraphs.append(passage)
        return tuple(paragraphs)

    def _passage(self, run: Told, first: bool) -> tuple[Passage, int]:
        """A run of steps, and the most words that a paragraph may have for the run to join it."""
        number, step = next(iter(run.items()))
        self._keep_up(number)
        opens = not self._last
        signposts = self._signposts(step, first)
        if opens and signposts:
            run = {**run, number: step._replace(because=with_pronoun(self.trace.puzzle, step))}
        pictured = number in self._pictured
        is_new = self._teller.is_new(step) and not self.trace.techniques[step.technique]["bookkeeping"]
        if signposts or pictured or is_new or step.cases or not self.brief:
            room = 0
        else:
            room = PARAGRAPH * (2 if self._teller.is_routine(step) and len(run) < SINGLES else 1)
        passage = self._illustrated(self._teller.tell(run, self.sheet), step, pictured)
        label = prose(Span("" if self.brief else f"Step {number}.", "number"))
        words = passage.prose[1:] if (first or signposts) and passage.prose[0] == THEN else passage.prose
        said = joined([label, prose(signposts), words], " ")
        return replace(passage, prose=said), room

    def _standing_rule(self, step: Step) -> Passage | None:
        if not (summary := self._teller.explain(step)):
            return None
        name = mention(self.trace.techniques[step.technique])
        return Passage(prose(summary.removesuffix("."), " (", name, "). From here on that goes without saying."))

    def _keep_up(self, number: int) -> None:
        """Rub out candidates as a solver would have by this step, whether or not they matter later."""
        for step in self.trace.steps[self._rubbed_out : number - 1]:
            if is_upkeep(step, self.trace.techniques):
                self.sheet.mark(step.conclusions)
        self._rubbed_out = number

    def _signposts(self, step: Step, under_heading: bool) -> str:
        if self._last and not step.conclusions:
            return "Now a rule breaks."
        if self.trace.techniques[step.technique]["bookkeeping"]:
            return ""
        puzzle, last, self._last = self.trace.puzzle, self._last, step
        where = break_in(puzzle, step) if not last else "" if under_heading else jump(puzzle, last, step)
        meeting = "" if step.cases else next((one for one in meetings(puzzle, step) if one not in self._met), "")
        self._met.add(meeting)
        return f"{where} {meeting}".strip()

    def _illustrated(self, passage: Passage, step: Step, pictured: bool) -> Passage:
        if not pictured:
            return replace(passage, cases=tuple(replace(case, figure=None) for case in passage.cases), figures=())
        if step.cases or not passage.scene:
            return passage
        title = self.trace.techniques[step.technique]["title"]
        return replace(passage, figures=(step_figure(passage.scene, step, title),))


def _merged(first: Passage, second: Passage) -> Passage:
    parts = (*(first.parts or (first,)), second)
    return replace(second, prose=prose(first.prose, " ", second.prose), steps=first.steps + second.steps, parts=parts)
