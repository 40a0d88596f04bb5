"""Sentences gathered into paragraphs, with signposts and pictures."""

from dataclasses import replace

from deduce.core.trace import Step, Trace
from deduce.drawing.scene import opening
from deduce.narration.brevity import Style
from deduce.narration.figures import step_figure
from deduce.narration.outline import is_upkeep, key_moments
from deduce.narration.sheet import Sheet
from deduce.narration.signposts import break_in, jump, meetings
from deduce.narration.telling import SINGLES, THEN, Teller, Told, mention
from deduce.narration.walkthrough import Passage, Span, joined, plain, prose

PARAGRAPH = 55
"""Once a paragraph has this many words, only routine steps are added to it."""


class Writer:
    """Writes chosen steps of a trace, a stretch at a time."""

    def __init__(self, trace: Trace, steps: Told, style: Style | None) -> None:
        self.trace, self.brief = trace, style is not None
        self.sheet = Sheet(opening(trace.puzzle))
        self._pictured = key_moments(trace.puzzle, steps, trace.techniques)
        self._teller = Teller(trace.puzzle, trace.techniques, style)
        self._last: Step | None = None
        self._met: set[str] = set()
        self._rubbed_out = 0
        """Upkeep is on the sheet up to this step."""

    def write(self, steps: Told) -> tuple[Passage, ...]:
        self._teller.start_afresh()
        silent = {number for number, step in steps.items() if self.brief and is_upkeep(step, self.trace.techniques)}
        paragraphs: list[Passage] = []
        for run in self._teller.runs({number: step for number, step in steps.items() if number not in silent}):
            number, step = next(iter(run.items()))
            paragraphs += self._keep_up(number)
            signposts = self._signposts(step, under_heading=not paragraphs)
            if paragraphs and not signposts and self._has_room(paragraphs[-1], run):
                paragraphs[-1] = _merged(paragraphs[-1], self._teller.tell(run, self.sheet))
            else:
                paragraphs.append(self._paragraph(run, signposts, follows=bool(paragraphs)))
        return tuple(paragraphs)

    def _has_room(self, last: Passage, run: Told) -> bool:
        """Whether a run of steps may join a paragraph. One that is hard, new or pictured starts its own."""
        number, step = next(iter(run.items()))
        stands_out = number in self._pictured or step.cases or step.tier > (1 if self._teller.is_new(step) else 3)
        if stands_out or not self.brief or not last.steps or last.cases or last.figures:
            return False
        room = PARAGRAPH * (2 if self._teller.is_routine(step) and len(run) < SINGLES else 1)
        return len(plain(last.prose).split()) < room

    def _paragraph(self, run: Told, signposts: str, follows: bool) -> Passage:
        self._teller.just_said = signposts
        passage = self._illustrated(self._teller.tell(run, self.sheet), run)
        label = prose(Span("" if self.brief else f"Step {passage.steps[0]}.", "number"))
        words = passage.prose[1:] if (signposts or not follows) and passage.prose[0] == THEN else passage.prose
        return replace(passage, prose=joined([label, prose(signposts), words], " "))

    def _keep_up(self, number: int) -> list[Passage]:
        """Rub out candidates as a solver would have by this step, and state each kind of it as a standing rule."""
        rules = []
        for step in self.trace.steps[self._rubbed_out : number - 1]:
            if is_upkeep(step, self.trace.techniques):
                self.sheet.mark(step.conclusions)
                if self.brief and (summary := self._teller.explain(step)):
                    rules.append(prose(summary[:-1], " (", mention(self.trace.techniques[step.technique]), ")."))
        self._rubbed_out = number
        return [Passage(prose(joined(rules, " "), " From here on that goes without saying."))] if rules else []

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

    def _illustrated(self, passage: Passage, run: Told) -> Passage:
        number, step = next(iter(run.items()))
        if number not in self._pictured:
            return replace(passage, cases=tuple(replace(case, figure=None) for case in passage.cases), figures=())
        if step.cases or not passage.scene:
            return passage
        title = self.trace.techniques[step.technique]["title"]
        return replace(passage, figures=(step_figure(passage.scene, passage.prose, title),))


def _merged(first: Passage, second: Passage) -> Passage:
    parts = (*(first.parts or (first,)), second)
    return replace(second, prose=prose(first.prose, " ", second.prose), steps=first.steps + second.steps, parts=parts)
