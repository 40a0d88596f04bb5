"""Steps put into sentences."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from deduce.core.trace import Case, Entry, Fact, Picture, Step
from deduce.core.wording import Vocabulary, capitalised, listed
from deduce.narration.sheet import Sheet
from deduce.narration.walkthrough import Branch, Figure, Passage, Prose, Span, prose

LONG = 8
"""A what-if of more steps than this is called long."""


class Teller:
    """Tells steps in order, and remembers which techniques it has explained."""

    def __init__(self, puzzle: Picture, techniques: Mapping[str, Entry]) -> None:
        self.techniques = techniques
        self.words = Vocabulary(puzzle["layers"], puzzle["words"])
        self.explained: set[str] = set()

    def is_routine(self, step: Step) -> bool:
        return step.technique in self.explained and self.techniques[step.technique]["bookkeeping"]

    def sentence(self, step: Step, supposed: bool = False) -> Prose:
        """The reason, then the result. A technique is explained when it is first met, and later just named."""
        marks = prose(", so ", self._marks(step.conclusions, supposed)) if step.conclusions else ()
        if lesson := self._introduce(step):
            return prose(lesson, step.because, marks, ".")
        return prose(step.because, marks, self._named([step]) if step.tier > 1 else (), ".")

    def routine(self, steps: Sequence[Step], supposed: bool = False) -> Prose:
        """One sentence for a run of bookkeeping."""
        marks = self._marks([fact for step in steps for fact in step.conclusions], supposed)
        return prose("Then ", marks, self._named(steps), ".")

    def tell(self, step: Step, sheet: Sheet) -> Passage:
        """One step, which is then marked on the sheet."""
        if not step.cases:
            return Passage(self.sentence(step, sheet.supposing), scene=sheet.show([step]))
        opening = prose(self._introduce(step), self._warning(step))
        cases = tuple(self._branch(case, number, sheet) for number, case in enumerate(step.cases))
        lead = (
            "That is impossible, so " if len(cases) == 1 else "Either way, " if len(cases) == 2 else "In every case, "
        )
        closing = prose(lead, self._marks(step.conclusions, sheet.supposing), ".")
        return Passage(opening, cases=cases, closing=closing, scene=sheet.show([step]))

    def _warning(self, step: Step) -> str:
        nested = any(inner.cases for case in step.cases for inner in case.steps)
        kind = "what-if" if len(step.cases) == 1 else "split"
        if nested:
            return f"This takes a nested {kind} of {step.length} steps, with further suppositions inside it."
        if step.length > LONG:
            return f"This takes a long {kind}, of {step.length} steps."
        return f"Try a {kind}."

    def _branch(self, case: Case, number: int, sheet: Sheet) -> Branch:
        supposing = self.words.say(case.assume, ("were", "were"))
        overlay = sheet.suppose(case.assume)
        chain = [replace(self.tell(step, overlay), steps=(place,)) for place, step in enumerate(case.steps, 1)]
        opening = prose("Suppose instead " if number else "Suppose ", supposing, ".")
        return Branch(opening, tuple(chain), Figure(chain[-1].scene or overlay.scene(), f"If {supposing}."))

    def _marks(self, facts: Iterable[Fact], supposed: bool) -> Span:
        if supposed:
            return Span(self.words.say(facts, ("would be", "would be")))
        return Span(self.words.say(facts), "mark")

    def _introduce(self, step: Step) -> Prose:
        if step.technique in self.explained or not step.conclusions:
            return ()
        self.explained.add(step.technique)
        entry = self.techniques[step.technique]
        return prose(Span(entry["title"], "technique"), ": ", capitalised(entry["summary"]), " ")

    def _named(self, steps: Sequence[Step]) -> Prose:
        titles = dict.fromkeys(self.techniques[step.technique]["title"].lower() for step in steps)
        return prose(" (", Span(listed(titles), "technique"), ")")
