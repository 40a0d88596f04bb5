"""Sentences gathered into paragraphs, with signposts and pictures."""

from collections.abc import Iterator
from dataclasses import replace

from deduce.core.trace import Step, Trace
from deduce.drawing.scene import opening
from deduce.narration.figures import step_figure
from deduce.narration.outline import is_upkeep, key_moments
from deduce.narration.sheet import Sheet
from deduce.narration.signposts import break_in, jump, meetings
from deduce.narration.telling import Teller, Told, mention
from deduce.narration.walkthrough import Passage, joined, plain, prose

PARAGRAPH = 55
"""Once a paragraph has this many words, only bookkeeping is added to it."""


class Writer:
    """Writes chosen steps of a trace, a stretch at a time."""

    def __init__(self, trace: Trace, steps: Told, brief: bool) -> None:
        self.trace, self.brief = trace, brief
        self.sheet = Sheet(opening(trace.puzzle))
        self._teller = Teller(trace.puzzle, trace.techniques, brief)
        self._pictured = key_moments(trace.puzzle, steps, trace.techniques)
        self._last: list[Step] = []
        self._met: set[str] = set()
        self._rubbed_out = 0
        """Upkeep is on the sheet up to this step."""

    def write(self, steps: Told) -> tuple[Passage, ...]:
        paragraphs: list[Passage] = []
        for passage, opens in self._passages(steps):
            if self.brief and paragraphs and not opens and self._has_room(paragraphs[-1], passage):
                paragraphs[-1] = _merged(paragraphs[-1], passage)
            else:
                paragraphs.append(passage)
        return tuple(paragraphs)

    def _has_room(self, paragraph: Passage, addition: Passage) -> bool:
        if paragraph.cases or paragraph.figures or not paragraph.steps:
            return False
        entry = self.trace.techniques[self.trace.steps[addition.steps[0] - 1].technique]
        return len(plain(paragraph.prose).split()) <= PARAGRAPH * (1 + entry["bookkeeping"])

    def _passages(self, steps: Told) -> Iterator[tuple[Passage, bool]]:
        """Each run of steps, and whether it needs a paragraph of its own."""
        spoken = {number: step for number, step in steps.items() if not self._is_silent(step)}
        unspoken = {step.technique for number, step in steps.items() if number not in spoken} - self._met
        for name in sorted(unspoken):
            yield self._standing_rule(name), True
        for run in self._teller.runs(spoken):
            number, step = next(iter(run.items()))
            self._keep_up(number)
            signposts = self._signposts(step)
            pictured = number in self._pictured
            is_new = self._teller.is_new(step) and not self.trace.techniques[step.technique]["bookkeeping"]
            passage = self._illustrated(self._teller.tell(run, self.sheet), step, pictured)
            label = "" if self.brief else f"Step {number}."
            said = joined([prose(label), *map(prose, signposts), passage.prose], " ")
            yield replace(passage, prose=said), bool(signposts or pictured or is_new or step.cases)

    def _is_silent(self, step: Step) -> bool:
        return self.brief and is_upkeep(step, self.trace.techniques)

    def _standing_rule(self, name: str) -> Passage:
        self._met.add(name)
        entry = self.trace.techniques[name]
        return Passage(prose("One thing goes without saying from here on (", mention(entry), "). ", entry["summary"]))

    def _keep_up(self, number: int) -> None:
        """Rub out candidates as a solver would have by this step, whether or not they matter later."""
        for step in self.trace.steps[self._rubbed_out : number - 1]:
            if is_upkeep(step, self.trace.techniques):
                self.sheet.mark(fact for fact in step.conclusions if len(self.sheet.scene().possible(fact.at)) > 1)
        self._rubbed_out = number

    def _signposts(self, step: Step) -> list[str]:
        puzzle = self.trace.puzzle
        if self.trace.techniques[step.technique]["bookkeeping"]:
            return []
        found = [jump(puzzle, self._last, step) if self._last else break_in(puzzle, step)]
        self._last = [step]
        if not step.cases and (meeting := next((one for one in meetings(puzzle, step) if one not in self._met), "")):
            self._met.add(meeting)
            found.append(meeting)
        return list(filter(None, found))

    def _illustrated(self, passage: Passage, step: Step, pictured: bool) -> Passage:
        if not pictured:
            return replace(passage, cases=tuple(replace(case, figure=None) for case in passage.cases), figures=())
        if step.cases or not passage.scene:
            return passage
        title = self.trace.techniques[step.technique]["title"]
        return replace(passage, figures=(step_figure(passage.scene, step, title),))


def _merged(first: Passage, second: Passage) -> Passage:
    scene = second.scene
    if first.scene and scene:
        scene = replace(
            scene,
            new=first.scene.new | scene.new,
            clues=first.scene.clues | scene.clues,
            premises=first.scene.premises | scene.premises,
            witness=first.scene.witness or scene.witness,
            struck={**first.scene.struck, **scene.struck},
        )
    return Passage(prose(first.prose, " ", second.prose), steps=first.steps + second.steps, scene=scene)
