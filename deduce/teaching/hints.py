"""A hint from a solver's own marks, in four levels."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Step
from deduce.core.wording import VISIT, Vocabulary, counted, listed, uncapitalised
from deduce.drawing.scene import Scene, narrowed
from deduce.engine.solver import Progress, Solver
from deduce.formats.marks import as_masks
from deduce.oracle.oracle import Undecided
from deduce.teaching.marking import mark_work, scene_of
from deduce.teaching.next_step import Lead, next_step
from deduce.teaching.whereabouts import spot_of

WHERE, WHICH, WHY, MARKS = LEVELS = range(1, 5)

HintStatus = Literal["step", "mistakes", "finished", "no-solution", "several-solutions", "stuck"]

_VERDICTS: dict[HintStatus, str] = {
    "finished": "The puzzle is finished, and every mark is right.",
    "no-solution": "This puzzle has no solution. `deduce check` shows the clues that conflict.",
    "several-solutions": "This puzzle has more than one solution. `deduce check` shows where they differ.",
    "stuck": "No next step was found within the budget.",
}

_REVEALED = {
    WHERE: (),
    WHICH: ("technique", "tier"),
    WHY: ("technique", "tier", "clues", "premises"),
}


@dataclass(frozen=True)
class Hint:
    """Nothing public here shows more than the level asks."""

    status: HintStatus
    level: int
    text: str
    scene: Scene
    mistakes: tuple[str, ...] = ()
    _lead: Lead | None = None

    @property
    def step(self) -> Step | None:
        """At the last level: a proof from the solver's marks."""
        return self._lead.step if self._lead and self.level == MARKS else None

    @property
    def then(self) -> tuple[Step, ...]:
        """If `step` makes only notes, the steps on to a mark worth making."""
        return tuple(lead.step for lead in self._lead.then) if self._lead and self.level == MARKS else ()

    def to_dict(self) -> dict[str, Any]:
        step = self._lead.step.to_dict() if self._lead else None
        if self._lead and step and self.level != MARKS:
            spot = spot_of(self.scene.puzzle, self._lead.plain)
            shown = {"text": self.text, "look": spot.names, "clues": list(spot.clues)}
            step = shown | {key: step[key] for key in _REVEALED[self.level]}
        then = [later.to_dict() for later in self.then]
        return {"status": self.status, "text": self.text, "mistakes": list(self.mistakes), "step": step, "then": then}


def hint(puzzle: Puzzle, level: int = MARKS, *, progress: Progress | None = None) -> Hint:
    """Mistakes in the puzzle's marks or, if there are none, the easiest next step.

    Level 1 says where to look, 2 which technique, 3 why, and 4 what to mark.
    """
    check_level(level)
    board = catalogue.board_of(puzzle)
    solver = Solver(board, catalogue.techniques().values(), progress=progress)
    marks, scene = as_masks(board, puzzle.marks), scene_of(puzzle, solver.grid)
    try:
        standing, mistakes = mark_work(solver.position, marks)
    except Undecided:
        return _verdict("stuck", scene, level)
    if standing == "mistakes":
        return mistaken(mistakes, scene, level)
    if standing != "under-way":
        return _verdict(standing, scene, level)
    solver.position.mark(marks)
    lead = next_step(solver, marks)
    return staged(lead, scene, level) if lead else _verdict("stuck", scene, level)


def lead_of(found: Hint) -> Lead | None:
    """All that lies behind a hint, for those who tell it."""
    return found._lead


def check_level(level: int) -> None:
    if level not in LEVELS:
        raise InputError(f"a hint's level is 1 to 4, not {level}")


def _verdict(status: HintStatus, scene: Scene, level: int) -> Hint:
    return Hint(status, level, _VERDICTS[status], scene)


def mistaken(mistakes: tuple[str, ...], scene: Scene, level: int) -> Hint:
    places = listed(dict.fromkeys(name.removeprefix(VISIT) for name in mistakes))
    text = f"{counted(len(mistakes), 'mark')} {'is' if len(mistakes) == 1 else 'are'} wrong: look again at {places}."
    return Hint("mistakes", level, text, replace(scene, wrong=frozenset(mistakes)), mistakes)


def staged(lead: Lead, scene: Scene, level: int) -> Hint:
    """As much as a level shows. The scene is the solver's grid."""
    show = {WHERE: _where, WHICH: _which, WHY: _why, MARKS: _marks}[level]
    return Hint("step", level, *show(lead, scene), _lead=lead)


def _where(lead: Lead, scene: Scene) -> tuple[str, Scene]:
    spot = spot_of(scene.puzzle, lead.plain)
    shown = replace(scene, clues=frozenset(spot.clues), witness={"area": [*spot.area], "nodes": [*spot.nodes]})
    return f"Look at {spot.words}.", shown


def _which(lead: Lead, scene: Scene) -> tuple[str, Scene]:
    lesson, (where, shown) = catalogue.lessons()[lead.step.technique], _where(lead, scene)
    summary = Vocabulary.of(scene.puzzle).adapted(lesson.summary)
    return f"{where} The technique is {lesson.title}: {uncapitalised(summary)}", shown


def _why(lead: Lead, scene: Scene) -> tuple[str, Scene]:
    step = lead.told[0]
    shown = replace(scene.picking([step]), new=frozenset(), struck={})
    if not step.cases:
        return f"{_title(step)}. {step.because}. What follows?", shown
    words = Vocabulary.of(scene.puzzle)
    supposing = ", and then instead that ".join(words.say(case.assume, ("were",) * 2) for case in step.cases)
    if len(step.cases) > 1:
        return f"{_title(step)}. Suppose that {supposing}. Which mark follows in every case?", shown
    *chain, ending = step.cases[0].steps
    later = f"After {counted(len(chain), 'step')}, {uncapitalised(ending.text)}" if chain else ending.text
    supposed = narrowed({}, step.cases[0].assume)
    return f"{_title(step)}. Suppose that {supposing}. {later} What follows?", replace(shown, supposed=supposed)


def _marks(lead: Lead, scene: Scene) -> tuple[str, Scene]:
    steps = lead.told
    text = " ".join(f"{_title(step)}. {step.text}" for step in steps)
    return text, replace(scene.picking(steps), marks=scene.after(steps).marks)


def _title(step: Step) -> str:
    return catalogue.lessons()[step.technique].title
