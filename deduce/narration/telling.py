"""Steps put into sentences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from deduce.core.trace import Case, Entry, Fact, Picture, Step
from deduce.core.wording import Vocabulary, kind_of, listed, uncapitalised
from deduce.narration.figures import case_figure
from deduce.narration.sheet import Sheet
from deduce.narration.signposts import clue_label
from deduce.narration.walkthrough import Branch, Passage, Prose, Span, joined, prose

LONG = 8
"""A what-if of more steps than this is called long."""

Told = Mapping[int, Step]
"""Steps by their numbers, in order."""


class Teller:
    """Tells steps in order, and remembers which techniques it has explained."""

    def __init__(self, puzzle: Picture, techniques: Mapping[str, Entry], brief: bool = True) -> None:
        self.puzzle, self.techniques, self.brief = puzzle, techniques, brief
        self.words = Vocabulary(puzzle["layers"], puzzle["words"])
        self._explained: set[str] = set()

    def tell(self, steps: Told, sheet: Sheet) -> Passage:
        """A run of steps as one sentence, or one step with its cases. They are then marked on the sheet."""
        run = list(steps.values())
        if run[0].cases:
            passage = self._what_if(run[0], sheet)
        elif self._is_routine(run[0]):
            passage = Passage(prose("Then ", self._marks(run, sheet.supposing), self._named(run), "."))
        else:
            passage = Passage(self._sentence(run[0], run[1:], sheet.supposing))
        return replace(passage, steps=tuple(steps), scene=sheet.show(run))

    def runs(self, steps: Told) -> Iterator[Told]:
        """Divide steps into what can be told together. Tell each run before asking for the next."""
        run: dict[int, Step] = {}
        for number, step in steps.items():
            if run and not self._goes_with(next(iter(run.values())), step):
                yield run
                run = {}
            run[number] = step
        if run:
            yield run

    def is_new(self, step: Step) -> bool:
        return step.technique not in self._explained and bool(step.conclusions)

    def _goes_with(self, first: Step, step: Step) -> bool:
        if self._is_routine(first):
            return self._is_routine(step)
        return self.brief and step.technique == first.technique and self._repeats(first, step)

    def _is_routine(self, step: Step) -> bool:
        """Whether its name alone tells the reader why it holds."""
        if not self.brief or not step.conclusions or self.is_new(step):
            return False
        return self.techniques[step.technique]["bookkeeping"] or _follows_line(step)

    def _repeats(self, first: Step, step: Step) -> bool:
        """Whether two steps make one argument from equal clues alone, like the diagonals of two 2s."""
        if any(one.premises or one.cases or len(one.clues) != 1 or not one.conclusions for one in (first, step)):
            return False
        return first.because.replace(first.clues[0], step.clues[0]) == step.because

    def _sentence(self, step: Step, alike: Sequence[Step], supposed: bool) -> Prose:
        """The reason, then the result. A technique is explained when it is first met, and later just named."""
        if not step.conclusions:
            return prose(step.because, ".")
        entry = self.techniques[step.technique]
        said = prose(step.because, ", so ", self._marks([step], supposed))
        if summary := self._explain(step):
            said = prose(said, ". (This is ", mention(entry), ": ", uncapitalised(summary), ")")
        else:
            said = prose(said, self._named([step]) if step.tier > 1 or not self.brief else (), ".")
        if not alike:
            return said
        clues = listed(clue_label(self.puzzle, other.clues[0]) for other in alike)
        return prose(said, f" The same goes for {clues}, so ", self._marks(alike, supposed), ".")

    def _what_if(self, step: Step, sheet: Sheet) -> Passage:
        opening = joined([_warning(step, sheet.supposing), prose(self._explain(step))], " ")
        cases = tuple(self._branch(case, number, sheet) for number, case in enumerate(step.cases))
        closing = prose(_upshot(step), self._marks([step], sheet.supposing), ".")
        if len(cases) == 1 and (figure := cases[0].figure):  # The conclusion should not wait behind a picture.
            return Passage(opening, cases=(replace(cases[0], figure=None),), closing=closing, figures=(figure,))
        return Passage(opening, cases=cases, closing=closing)

    def _branch(self, case: Case, number: int, sheet: Sheet) -> Branch:
        supposing = self.words.say(case.assume, ("were", "were"))
        overlay = sheet.suppose(case.assume)
        chain = tuple(self.tell(run, overlay) for run in self.runs(dict(enumerate(case.steps, 1))))
        opening = prose("Suppose instead that " if number else "Suppose that ", supposing, ".")
        return Branch(opening, chain, None if sheet.supposing else case_figure(overlay.scene(), case, supposing))

    def _marks(self, steps: Iterable[Step], supposed: bool) -> Span:
        facts = [fact for step in steps for fact in step.conclusions]
        if supposed:
            return Span(self.words.say(facts, ("would be", "would be")))
        return Span(self.words.say(facts), "mark")

    def _explain(self, step: Step) -> str:
        """The technique in one sentence, the first time that it is asked for."""
        if not self.is_new(step):
            return ""
        self._explained.add(step.technique)
        return self.words.adapted(self.techniques[step.technique]["summary"])

    def _named(self, steps: Sequence[Step]) -> Prose:
        names = dict.fromkeys(step.technique for step in steps)
        return prose(" (", joined((prose(mention(self.techniques[name])) for name in names), ", "), ")")


def mention(entry: Entry) -> Span:
    """A technique's title in the middle of a sentence."""
    return Span(uncapitalised(entry["title"]), "technique")


def _follows_line(step: Step) -> bool:
    """Whether a step only carries a line on from its end."""
    if step.tier > 1 or step.clues or any(kind_of(fact.at) != "segment" for fact in step.premises):
        return False
    ends = _line_ends(step.premises)
    return len(ends) == 2 and not ends.isdisjoint(_line_ends(step.conclusions))


def _line_ends(facts: Iterable[Fact]) -> set[str]:
    return {end for at, values in facts if values == ("line",) for end in at.split("-")}


def _warning(step: Step, supposed: bool) -> Prose:
    kind = prose(Span(step.technique, "technique"), " split" if len(step.cases) > 1 else "")
    if supposed:
        return prose("That does not settle it, so try a further ", kind, " inside this one.")
    nested = any(inner.cases for case in step.cases for inner in case.steps)
    if nested or step.length > LONG:
        size = "nested" if nested else "long"
        return prose(f"No direct step is left, and this takes a {size} ", kind, f" of {step.length} steps.")
    return prose("No direct step is left, so try ", "an " if step.technique[0] in "aeiou" else "a ", kind, ".")


def _upshot(step: Step) -> str:
    impossible = [case for case in step.cases if case.steps and not case.steps[-1].conclusions]
    if len(impossible) == len(step.cases):
        return "That is impossible, so "
    if impossible:
        return "In every case that is possible, "
    return "Either way, " if len(step.cases) == 2 else "In every case, "
