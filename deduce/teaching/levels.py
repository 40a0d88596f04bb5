"""What each level of a hint says. All of them speak of the mark that it leads to."""

from dataclasses import replace
from functools import cached_property

from deduce import catalogue
from deduce.core.wording import Vocabulary, capitalised, counted, listed, uncapitalised
from deduce.drawing.scene import Scene, narrowed
from deduce.narration.figures import pared, tried
from deduce.narration.walkthrough import joined, prose
from deduce.teaching.next_step import Lead
from deduce.teaching.stages import Stage, arguments, stages_of
from deduce.teaching.whereabouts import Spot, spot_of

WHERE, WHICH, WHY, MARKS = LEVELS = range(1, 5)


class Nudge:
    def __init__(self, lead: Lead, scene: Scene, preface: str = "") -> None:
        """The scene is the solver's grid."""
        self._lead, self._scene, self._preface = lead, scene, preface
        self._words = Vocabulary.of(scene.puzzle)
        self._told = arguments(lead.path, scene)
        self._goal = self._told[-1]
        self._ideas = [each.beat.step for each in self._told if not each.is_chore or each is self._goal]

    def stages(self, level: int) -> tuple[Stage, ...]:
        if level == MARKS:
            stages = stages_of(self._told)
        elif level == WHY:
            stages = (*stages_of(self._told)[: -len(self._goal.stages)], self._why())
        else:
            spot = self.spot
            witness = {"area": [*spot.area], "nodes": [*spot.nodes]}
            scene = replace(self._scene, clues=frozenset(spot.clues), witness=witness)  # type: ignore[arg-type]
            stages = (Stage(prose(self._where(), self._which() if level == WHICH else ""), scene),)
        first, *rest = stages
        return first._replace(prose=joined([prose(self._preface), first.prose], " ")), *rest

    @property
    def outcome(self) -> Scene:
        """The solver's grid with the hint's marks made."""
        steps = self._lead.told
        return replace(self._scene.picking(steps), marks=self._scene.after(steps).marks)

    @cached_property
    def spot(self) -> Spot:
        """Where the way starts and, if that is elsewhere, where it ends."""
        hidden = [*self._lead.step.conclusions, *self._goal.beat.marks]
        start, end = (spot_of(self._scene.puzzle, step, hidden) for step in (self._ideas[0], self._ideas[-1]))
        if start.words == end.words:
            return start
        both = (tuple(dict.fromkeys(one + other)) for one, other in zip(start[1:], end[1:], strict=True))
        return Spot(f"{start.words}, and then at {end.words}", *both)

    def _where(self) -> str:
        count = len(self._ideas)
        return f"Look at {self.spot.words}." + (f" It takes {count} steps to reach a mark." if count > 1 else "")

    def _which(self) -> str:
        lessons = [catalogue.lessons()[name] for name in dict.fromkeys(step.technique for step in self._ideas)]
        main = max(reversed(lessons), key=lambda lesson: (lesson.tier, not lesson.copies))
        idea = f"{main.title}: {uncapitalised(self._words.adapted(main.summary))}"
        if len(lessons) == 1:
            return f" The technique is {idea}"
        return f" The techniques are {listed(lesson.title for lesson in lessons)}. The main one is {idea}"

    def _why(self) -> Stage:
        """The last argument, without its conclusion."""
        step, before = self._goal.beat.step, self._goal.before
        title = catalogue.lessons()[step.technique].title
        picked = tried(before, step) or before.picking([step])
        shown = pared(replace(picked, new=frozenset(), struck={}), [*self._scene.marks, *picked.supposed])
        shown = replace(shown, marks=shown.only(lambda at: at not in dict(self._goal.beat.marks)).marks)
        shown = replace(shown, marks={**self._scene.marks, **shown.marks})
        if not step.cases:
            because = capitalised(step.phrase.said(False)) if step.phrase.parts else step.because
            return Stage(prose(f"{title}. {because}. What follows?"), shown)
        supposing = ", and then instead that ".join(self._words.say(case.assume, ("were",) * 2) for case in step.cases)
        if len(step.cases) > 1:
            return Stage(prose(f"{title}. Suppose that {supposing}. Which mark follows in every case?"), shown)
        *chain, ending = step.cases[0].steps
        later = f"After {counted(len(chain), 'step')}, {uncapitalised(ending.text)}" if chain else ending.text
        shown = replace(shown, supposed=narrowed({}, step.cases[0].assume))
        return Stage(prose(f"{title}. Suppose that {supposing}. {later} What follows?"), shown)
