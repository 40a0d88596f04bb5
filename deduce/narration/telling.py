"""Steps put into sentences."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import takewhile

from deduce.core.phrase import Mention, Phrase
from deduce.core.trace import Case, Entry, Fact, Picture, Step
from deduce.core.wording import Vocabulary, capitalised, kind_of, listed, uncapitalised
from deduce.narration.beats import Beat, Script, is_loop_routine
from deduce.narration.candidates import FEW, by
from deduce.narration.figures import WERE, case_figure, tried
from deduce.narration.sheet import Sheet
from deduce.narration.walkthrough import Branch, Passage, Prose, Span, joined, prose

LONG = 8
"""A what-if of more steps than this is called long."""


class Teller:
    """Tells steps in order, and remembers what the reader has been told."""

    def __init__(self, puzzle: Picture, techniques: Mapping[str, Entry], verbatim: bool = False) -> None:
        """A verbatim teller gives every step on its own, whole and named."""
        self.techniques, self.verbatim = techniques, verbatim
        self.script, self.words = Script(puzzle, techniques), Vocabulary.of(puzzle)
        self.in_view: list[Mention] = []
        """The clues of the last sentence, which the next one need not place again."""
        self._argued: set[str] = set()
        self._named: set[str] = set()
        self._just_stated = ""
        self._opening = "Then "
        """For the next run of plain steps, so that two together start differently and a part never starts "Then"."""

    def start_afresh(self) -> None:
        """A reader may come in here, so techniques are named once more."""
        self._named.clear()
        self._opening = "First, "

    def beats(
        self, steps: Mapping[int, Step], sheet: Sheet, spoken: Iterable[int] = (), links: Set[Hashable] = frozenset()
    ) -> list[Beat]:
        if self.verbatim:
            return [Beat([step], steps={number: step}) for number, step in steps.items()]
        return list(self.script.beats(steps, sheet.scene().possible, sheet.supposing, set(spoken), links))

    def set_named(self, technique: str, is_named: bool) -> None:
        """For a reader who skips some sentences, and so has seen other names than those told."""
        (self._named.add if is_named else self._named.discard)(technique)

    def is_new(self, beat: Beat) -> bool:
        return beat.step.technique not in self._argued

    def idea(self, technique: str) -> Prose:
        """A technique in one sentence. Its next use then needs no name."""
        entry = self.techniques[technique]
        self._named.add(technique)
        self._just_stated = technique
        summary = self.words.adapted(entry["summary"])
        joint = f". {summary}" if ":" in entry["title"] else f": {uncapitalised(summary)}"
        return prose(Span(entry["title"], "technique"), joint)

    def gloss(self, technique: str) -> Prose:
        """A technique's title, and what it means in brackets."""
        entry = self.techniques[technique]
        return prose(title_of(entry), f" ({uncapitalised(self.words.adapted(entry['summary'])).rstrip('.')})")

    def tell(self, beat: Beat, sheet: Sheet, whole: bool = False) -> Passage:
        """One sentence, or one step with its cases. The steps are then marked on the sheet."""
        opening, self._opening = self._opening, "Then "
        if beat.step.cases:
            passage = self._what_if(beat, sheet)
        elif beat.is_reeled_off and not whole:
            self.in_view, self._opening = [], "Next, " if opening == "Then " else "Then "
            self._named -= {step.technique for step in beat.argued if not is_loop_routine(step)}
            passage = Passage(prose(opening, self._result(beat, beat.argued, sheet), self._naming(beat.argued), "."))
        else:
            passage = Passage(self._sentences(beat, sheet, whole or self.verbatim or beat.is_hard or self.is_new(beat)))
        if not sheet.supposing:
            self._argued.add(beat.step.technique)
        trial = tried(sheet.scene(), beat.step) if len(beat.argued) == 1 else None
        shown = sheet.show([*beat.argued, beat.step._replace(conclusions=(*beat.written, *beat.copied))])
        sheet.mark(fact for chore in beat.chores for fact in chore.conclusions)
        after = sheet.scene()
        scene = replace(shown, marks=after.marks, supposed=after.supposed)
        return replace(passage, steps=tuple(beat.steps), scene=scene, trial=trial)

    def _sentences(self, beat: Beat, sheet: Sheet, whole: bool) -> Prose:
        """The reason, then the result. Then the same for the other clues that it holds of."""
        first, supposed = beat.step, sheet.supposing
        said = first.phrase if whole else first.shortest
        because = capitalised(self._worded(said, supposed)) if said.parts else first.because
        if not first.conclusions:
            return prose(because, ".")
        alike = takewhile(lambda step: step.technique == first.technique, beat.argued)
        together = [step for step in alike if (step.phrase if whole else step.shortest) == said]
        others = [step for step in beat.argued if step not in together]
        naming = self._naming([first])
        sentence = prose(because, ", so", self._result(beat, together, sheet, " "), naming, ".")
        if not others:
            return sentence
        self.in_view = []
        if any(step.technique != first.technique for step in others):
            return prose(sentence, " Then ", self._result(beat, others, sheet), self._naming(others), ".")
        clues = [clue for step in others for clue in step.shortest.mentions if clue not in said.mentions]
        lead = f" The same goes for {_gathered(clues)}: " if clues else " Likewise, "
        return prose(sentence, lead, self._result(beat, others, sheet), ".")

    def _worded(self, phrase: Phrase, supposed: bool) -> str:
        """Calls "the 8 in r1c3" just "the 8" once it is in view, if no other 8 is."""
        clues, before = phrase.mentions, self.in_view
        self.in_view = clues
        if self.verbatim:
            return phrase.said(supposed)
        names = Counter(clue.what for clue in {*clues, *before})
        return phrase.said(supposed, [clue for clue in clues if names[clue.what] == 1], before)

    def _naming(self, steps: Sequence[Step]) -> Prose:
        """A routine technique is named once in each part, and a hard one always."""
        due = [s for s in steps if self.verbatim or s.technique not in self._named or s.tier > 2 or s.lookahead]
        names = dict.fromkeys(step.technique for step in due if step.technique != self._just_stated)
        self._named.update(names)
        self._just_stated = ""
        titles = [prose(title_of(self.techniques[name])) for name in names]
        labels = joined([*titles, prose("a lookahead" * any(step.lookahead for step in due))], ", ")
        return prose(" (", labels, ")") if labels else ()

    def _result(self, beat: Beat, steps: Sequence[Step], sheet: Sheet, gap: str = "") -> Prose:
        """What is known once these steps are made, earlier marks counted."""
        facts = [self.as_news(fact, sheet) for step in steps for fact in step.conclusions]
        written = {at: Fact(at, values) for at, values in beat.written if at in dict(facts)}
        others = [fact for fact in facts if fact.at not in written]
        gone = [v for at, values in facts if at in written for v in values if v not in (*written[at].values, "shaded")]
        if not gone:
            said = prose(gap, self._said((written.get(fact.at, fact) for fact in facts), sheet))
        elif len(gone) > FEW or len(written) > 1 or not gap:
            digits = "one" if all(isinstance(values[0], int) for _, values in written.values()) else "no"
            left = f", which leaves {'each' if len(written) > 1 else 'it'} {digits} digit: "
            said = prose(gap, self._said(facts, sheet).text, left, self._said(written.values(), sheet))
        else:
            rivals = f", with {listed(gone)} ruled out{by(gone, beat.culprits)}, "
            said = prose(gap, self._said(others, sheet), " and") if others else ()
            said = prose(said, rivals, self._said(written.values(), sheet))
        if beat.copied and steps[-1] is beat.argued[-1]:
            names = Span(listed(at for at, _ in beat.copied), "plain" if sheet.supposing else "mark")
            verb = "would" if sheet.supposing else "are" if len(beat.copied) > 1 else "is"
            is_denial = self.words.state(kind_of(facts[-1].at), facts[-1].values).startswith("not ") and not written
            return prose(said, f", {'nor' if is_denial else 'as'} {verb} ", names)
        return said

    def _said(self, facts: Iterable[Fact], sheet: Sheet) -> Span:
        facts = list(dict.fromkeys(facts))
        if sheet.supposing:
            return Span(self.words.say(facts, ("would be", "would be")))
        if len({values for _, values in facts}) > 1 and all(isinstance(v[0], int) and len(v) == 1 for _, v in facts):
            return Span(listed(self.words.say([fact]) for fact in facts), "mark")  # Each may need the one before.
        return Span(self.words.say(facts), "mark")

    def news(self, beat: Beat, sheet: Sheet) -> list[Fact]:
        return [self.as_news(fact, sheet) for fact in beat.marks]

    def as_news(self, fact: Fact, sheet: Sheet) -> Fact:
        """Of a cell known to hold a digit, "unshaded and not 6" is just "not 6", and "shaded or 3" just "3"."""
        at, values = fact
        if len(values) == 1 or "shaded" in sheet.scene().possible(at):
            return fact
        digits = tuple(value for value in values if value != "shaded")
        return Fact(at, ("shaded", *digits) if " and not " in self.words.state(kind_of(at), digits) else digits)

    def _what_if(self, beat: Beat, sheet: Sheet) -> Passage:
        step = beat.step
        summary = uncapitalised(self.techniques[step.technique]["summary"]) if self.is_new(beat) else ""
        opening = prose(_warning(step, sheet.supposing), f": {summary}" if summary and not sheet.supposing else ".")
        if not (summary or self.verbatim or sheet.supposing or step.cases[1:] or _size(step)):
            opening = ()  # "Suppose" says it all.
        cases = tuple(self._branch(case, step.cases[:at], sheet, beat.links) for at, case in enumerate(step.cases))
        self.in_view = []
        upshot, gap = _upshot(step)
        closing = prose(upshot, self._result(beat, [step], sheet, gap), ".")
        if len(cases) == 1 and (figure := cases[0].figure):  # The conclusion should not wait behind a picture.
            return Passage(opening, cases=(replace(cases[0], figure=None),), closing=closing, figures=(figure,))
        return Passage(opening, cases=cases, closing=closing)

    def _branch(self, case: Case, earlier: Sequence[Case], sheet: Sheet, links: Set[Hashable]) -> Branch:
        supposing = self.words.say([self.as_news(fact, sheet) for fact in case.assume], WERE)
        overlay, self.in_view, named = sheet.suppose(case.assume), [], set(self._named)
        self._named.update(step.technique for step in case.steps)  # A chain is no place for names that it can spare.
        beats = self.beats(dict(enumerate(case.steps, 1)), overlay, links=links)
        argued = {(step.phrase, step.conclusions) for other in earlier for step in other.steps if not step.cases}
        chain = tuple(self._link(beat, overlay, argued) for beat in beats)
        self._named = named
        opening = prose("Suppose instead that " if earlier else "Suppose that ", supposing, ".")
        return Branch(opening, chain, None if sheet.supposing else case_figure(overlay.scene(), case, supposing))

    def _link(self, beat: Beat, sheet: Sheet, argued: Container[tuple[Phrase, tuple[Fact, ...]]]) -> Passage:
        """One sentence of a chain. What an earlier case has `argued` is not argued again."""
        result = self._result(beat, beat.argued, sheet)
        link = self.tell(beat, sheet, whole=not beat.is_reeled_off and self.is_new(beat))
        if self.verbatim or not result or any((step.phrase, step.conclusions) not in argued for step in beat.argued):
            return link
        self.in_view = []
        return replace(link, prose=prose("As before, ", result, "."))


def title_of(entry: Entry) -> Span:
    """A technique's title in the middle of a sentence."""
    return Span(uncapitalised(entry["title"]), "technique")


def _gathered(clues: Iterable[Mention]) -> str:
    """ "the 2 in r1c1 and in r4c4"."""
    first, *rest = dict.fromkeys(clues)
    names = [" ".join(first), *(clue.where if clue.what == first.what else " ".join(clue) for clue in rest)]
    return ", and ".join(names) if " and " in first.where else listed(names)


def _warning(step: Step, supposed: bool) -> Prose:
    kind = prose(Span(step.technique, "technique"), " split" if len(step.cases) > 1 else "")
    if supposed:
        return prose("This takes a further ", kind, " inside this one")
    if size := _size(step):
        return prose(f"This takes a {size} ", kind)
    return prose("This takes ", "an " if step.technique[0] in "aeiou" else "a ", kind)


def _size(step: Step) -> str:
    """What a reader should be warned of, if anything."""
    is_nested = any(inner.cases for case in step.cases for inner in case.steps)
    return "nested" if is_nested else "long" if step.length > LONG else ""


def _upshot(step: Step) -> tuple[str, str]:
    impossible = [case for case in step.cases if case.steps and not case.steps[-1].conclusions]
    if len(impossible) == len(step.cases):
        return "That is impossible, so", " "
    if impossible:
        return "So in every case that is possible", " "
    return "So either way" if len(step.cases) == 2 else "So in every case", " "
