"""Steps put into sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf

from deduce.core.trace import Case, Entry, Fact, Picture, Step
from deduce.core.wording import Vocabulary, capitalised, kind_of, listed, uncapitalised
from deduce.narration.brevity import USUAL, Style, familiar, gist
from deduce.narration.figures import case_figure
from deduce.narration.sheet import Sheet
from deduce.narration.signposts import clue_label
from deduce.narration.walkthrough import Branch, Passage, Prose, Span, joined, prose

LONG = 8
"""A what-if of more steps than this is called long."""
FEW = 3
"""As many candidates as a reader keeps in mind."""
SINGLES = 8
"""The most digits that one sentence writes in."""
THEN = Span("Then ")

Told = Mapping[int, Step]
"""Steps by their numbers, in order."""


class Teller:
    """Tells steps in order, and remembers what the reader has been told."""

    def __init__(self, puzzle: Picture, techniques: Mapping[str, Entry], style: Style | None = USUAL) -> None:
        """With no style, every step is told on its own and in full."""
        self.puzzle, self.techniques, self.brief = puzzle, techniques, style is not None
        self._style = style or Style({}, {})
        self.words = Vocabulary.of(puzzle)
        self.just_said = ""
        """The last sentence that named clues, which the next one need not place again."""
        self._argued: Counter[str] = Counter()
        self._explained: set[str] = set()
        self._reminded: set[str] = set()

    def start_afresh(self) -> None:
        """A reader may come in here, so routine steps are named once more."""
        self._reminded.clear()

    def tell(self, steps: Told, sheet: Sheet) -> Passage:
        """A run of steps as one sentence, or one step with its cases. They are then marked on the sheet."""
        run = list(steps.values())
        if run[0].cases:
            passage = self._what_if(run[0], sheet)
        elif self.is_routine(run[0], sheet.supposing):
            passage = Passage(self._routine(run, sheet))
        else:
            passage = Passage(self._sentence(run[0], [step for step in run[1:] if not _settles(run[0], step)], sheet))
        return replace(passage, steps=tuple(steps), scene=sheet.show(run))

    def runs(self, steps: Told, supposed: bool = False) -> Iterator[Told]:
        """Divide steps into what can be told together. Tell each run before asking for the next."""
        run: dict[int, Step] = {}
        for number, step in steps.items():
            if run and not self._goes_with([*run.values()], step, supposed):
                yield run
                run = {}
            run[number] = step
        if run:
            yield run

    def is_new(self, step: Step) -> bool:
        return not self._argued[step.technique] and bool(step.conclusions)

    def is_routine(self, step: Step, supposed: bool = False) -> bool:
        """Whether its name alone tells the reader why it holds."""
        if not self.brief or not step.conclusions or self.is_new(step):
            return False
        single = not supposed and self._is_single(step)
        return self.techniques[step.technique]["bookkeeping"] or single or _follows_line(step)

    def explain(self, step: Step) -> str:
        """The step's technique in one sentence, the first time that it is asked for."""
        if step.technique in self._explained:
            return ""
        self._explained.add(step.technique)
        return self.words.adapted(self.techniques[step.technique]["summary"])

    def _is_single(self, step: Step) -> bool:
        """Whether a step writes in a last candidate, or a digit that is plain to see in a grid of only digits."""
        if step.tier > 1 or len(step.conclusions) != 1 or not is_digit(step.conclusions[0]):
            return False
        layers = self.puzzle["layers"]
        return step.premises == step.conclusions or ([*layers] == ["cell"] and "shaded" not in layers["cell"])

    def _goes_with(self, run: Sequence[Step], step: Step, supposed: bool) -> bool:
        if self.is_routine(run[0], supposed):
            return self.is_routine(step, supposed) and (len(run) < SINGLES or not self._is_single(step))
        if self.brief and _settles(run[0], step):  # "Leaving only 6" has said it.
            return not self.is_new(step)
        return self.brief and step.technique == run[0].technique and self._repeats(run[0], step)

    def _repeats(self, first: Step, step: Step) -> bool:
        """Whether two steps make one argument from equal clues alone, like the diagonals of two 2s."""
        if any(one.premises or one.cases or len(one.clues) != 1 or not one.conclusions for one in (first, step)):
            return False
        return first.because.replace(first.clues[0], step.clues[0]) == step.because

    def _routine(self, run: Sequence[Step], sheet: Sheet) -> Prose:
        """Plain marks beside the last ones soon need no name. Digits always do."""
        names = {step.technique for step in run}
        is_plain = all(len(fact.values) == 1 and not is_digit(fact) for step in run for fact in step.conclusions)
        is_obvious = is_plain and not sheet.supposing and names <= self._reminded
        self._reminded |= names
        return prose(THEN, self._marks(run, sheet), () if is_obvious else self._named(run), ".")

    def _sentence(self, step: Step, alike: Sequence[Step], sheet: Sheet) -> Prose:
        """The reason, then the result."""
        because = step.because if sheet.supposing or not step.conclusions else self._shortened(step)
        is_named = not because
        because = because or self._from_clues(step)
        told = familiar(because, self.just_said) if self.brief else because
        self.just_said = because
        if not step.conclusions:
            return prose(told, ".")
        said = prose(told, " " if is_named else ", so ", self._marks([step], sheet), self._leaving(step, sheet))
        said = prose(said, prose(self._named([step]), ".") if is_named else self._technique(step, sheet.supposing))
        self._argued[step.technique] += 1
        if not alike:
            return said
        clues = listed(clue_label(self.puzzle, other.clues[0]) for other in alike)
        self.just_said = ""
        return prose(said, f" The same goes for {clues}, so ", self._marks(alike, sheet), ".")

    def _shortened(self, step: Step) -> str:
        """As much of the argument as the style allows by now: all, its gist or nothing."""
        uses, (counted, argued, _) = self._argued[step.technique], self._style
        if short := gist(step):
            return short if uses >= counted.get(step.tier, inf) else step.because
        return "" if uses >= argued.get(step.tier, inf) and len(step.clues) in (1, 2) else step.because

    def _from_clues(self, step: Step) -> str:
        clues = listed(clue_label(self.puzzle, clue) for clue in step.clues)
        return f"{capitalised(clues)} {'shows' if len(step.clues) == 1 else 'show'} that"

    def _technique(self, step: Step, supposed: bool) -> Prose:
        """The end of a sentence. A technique is stated in general when it is first met, and later just named.

        The easiest ones are their own statement, and a what-if's chain is no place for one.
        """
        title = self.techniques[step.technique]["title"]
        is_stated = step.tier == 2 or (step.tier > 2 and not self._style.terse)
        if is_stated and not supposed and (summary := self.explain(step)):
            joint = ". " + summary if ":" in title else ": " + uncapitalised(summary)
            return prose(". (", Span(title, "technique"), joint, ")")
        is_reminded = step.tier > 1 and not self._style.terse and title.lower() not in step.because
        return prose(self._named([step]) if is_reminded or self.is_new(step) or not self.brief else (), ".")

    def _leaving(self, step: Step, sheet: Sheet) -> Prose:
        """What is left once earlier removals are counted too, when that is little enough to keep in mind."""
        if len(step.conclusions) > 1:
            return ()
        at, values = step.conclusions[0]
        left = tuple(value for value in values if value in sheet.scene().possible(at))
        if not 0 < len(left) < min(len(values), FEW + 1):
            return ()
        said = f"leaving only {self.words.state(kind_of(at), left)}"
        return prose(", ", Span(said, "mark") if len(left) == 1 and not sheet.supposing else said)

    def _what_if(self, step: Step, sheet: Sheet) -> Passage:
        summary = uncapitalised(self.explain(step))
        opening = prose(_warning(step, bool(summary), sheet.supposing), f": {summary}" if summary else ".")
        cases = tuple(self._branch(case, number, sheet) for number, case in enumerate(step.cases))
        self.just_said = ""
        closing = prose(_upshot(step), self._marks([step], sheet), self._leaving(step, sheet), ".")
        if len(cases) == 1 and (figure := cases[0].figure):  # The conclusion should not wait behind a picture.
            return Passage(opening, cases=(replace(cases[0], figure=None),), closing=closing, figures=(figure,))
        return Passage(opening, cases=cases, closing=closing)

    def _branch(self, case: Case, number: int, sheet: Sheet) -> Branch:
        supposing = self.words.say(case.assume, ("were", "were"))
        overlay, self.just_said = sheet.suppose(case.assume), ""
        chain = tuple(self.tell(run, overlay) for run in self.runs(dict(enumerate(case.steps, 1)), supposed=True))
        opening = prose("Suppose instead that " if number else "Suppose that ", supposing, ".")
        return Branch(opening, chain, None if sheet.supposing else case_figure(overlay.scene(), case, supposing))

    def _marks(self, steps: Iterable[Step], sheet: Sheet) -> Span:
        facts = [self._news(fact, sheet) for step in steps for fact in step.conclusions]
        if sheet.supposing:
            return Span(self.words.say(facts, ("would be", "would be")))
        if all(map(is_digit, facts)):  # In order, since each may need the one before.
            return Span(listed(self.words.say([fact]) for fact in facts), "mark")
        return Span(self.words.say(facts), "mark")

    def _news(self, fact: Fact, sheet: Sheet) -> Fact:
        """Of a cell known to hold a digit, "unshaded and not 6" is just "not 6"."""
        at, values = fact
        if " and not " in self.words.state(kind_of(at), values) and "shaded" not in sheet.scene().possible(at):
            return Fact(at, ("shaded", *values))
        return fact

    def _named(self, steps: Sequence[Step]) -> Prose:
        names = dict.fromkeys(step.technique for step in steps)
        return prose(" (", joined((prose(mention(self.techniques[name])) for name in names), ", "), ")")


def mention(entry: Entry) -> Span:
    """A technique's title in the middle of a sentence."""
    return Span(uncapitalised(entry["title"]), "technique")


def is_digit(fact: Fact) -> bool:
    return len(fact.values) == 1 and isinstance(fact.values[0], int)


def _settles(first: Step, step: Step) -> bool:
    """Whether a step writes in the last candidate that the first one left."""
    places = [[fact.at for fact in one.conclusions] for one in (first, step)]
    return len(places[0]) == 1 and places[0] == places[1] and step.premises == step.conclusions


def _follows_line(step: Step) -> bool:
    """Whether a step only carries a line on from its end."""
    if step.tier > 1 or step.clues or any(kind_of(fact.at) != "segment" for fact in step.premises):
        return False
    ends = _line_ends(step.premises)
    return len(ends) == 2 and not ends.isdisjoint(_line_ends(step.conclusions))


def _line_ends(facts: Iterable[Fact]) -> set[str]:
    return {end for at, values in facts if values == ("line",) for end in at.split("-")}


def _warning(step: Step, first: bool, supposed: bool) -> Prose:
    kind = prose(Span(step.technique, "technique"), " split" if len(step.cases) > 1 else "")
    if supposed:
        return prose("No direct step follows, so try a further ", kind, " inside this one")
    nested = any(inner.cases for case in step.cases for inner in case.steps)
    if nested or step.length > LONG:
        size = "nested" if nested else "long"
        return prose(f"No direct step is left, and this takes a {size} ", kind, f" of {step.length} steps")
    if not first:
        return prose("Another ", kind, " is needed")
    return prose("No direct step is left, so this takes ", "an " if step.technique[0] in "aeiou" else "a ", kind)


def _upshot(step: Step) -> str:
    impossible = [case for case in step.cases if case.steps and not case.steps[-1].conclusions]
    if len(impossible) == len(step.cases):
        return "That is impossible, so "
    if impossible:
        return "In every case that is possible, "
    return "Either way, " if len(step.cases) == 2 else "In every case, "
