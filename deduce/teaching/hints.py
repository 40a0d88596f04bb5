"""A hint from a solver's own marks, in four levels."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Picture, Step
from deduce.core.wording import VISIT, Vocabulary, counted, listed
from deduce.drawing.scene import Scene, narrowed
from deduce.engine.collector import seldom_collecting
from deduce.engine.solver import Progress, Solver
from deduce.formats.marks import as_masks
from deduce.oracle.oracle import Undecided
from deduce.teaching.marking import mark_work, scene_of
from deduce.teaching.next_step import next_step

WHERE, WHICH, WHY, MARKS = LEVELS = range(1, 5)

HintStatus = Literal["step", "mistakes", "finished", "no-solution", "several-solutions", "stuck"]

_VERDICTS: dict[HintStatus, str] = {
    "finished": "The puzzle is finished, and every mark is right.",
    "no-solution": "This puzzle has no solution. `deduce check` shows the clues that conflict.",
    "several-solutions": "This puzzle has more than one solution. `deduce check` shows where they differ.",
    "stuck": "No next step was found within the budget.",
}

_REVEALED = {
    WHERE: ("clues",),
    WHICH: ("clues", "technique", "tier"),
    WHY: ("clues", "technique", "tier", "premises", "witness"),
}


@dataclass(frozen=True)
class Hint:
    """`text`, `scene` and `to_dict` show no more than the level asks; `step` is there only at the last level."""

    status: HintStatus
    level: int
    text: str
    scene: Scene
    mistakes: tuple[str, ...] = ()
    _step: Step | None = None

    @property
    def step(self) -> Step | None:
        return self._step if self.level == MARKS else None

    def to_dict(self) -> dict[str, Any]:
        step = self._step.to_dict() if self._step else None
        if self._step and step and self.level != MARKS:
            step = {key: step[key] for key in _REVEALED[self.level]} | {"look": _look_at(self._step), "text": self.text}
        return {"status": self.status, "mistakes": list(self.mistakes), "step": step, "text": self.text}


@seldom_collecting()
def hint(puzzle: Puzzle, level: int = MARKS, *, progress: Progress | None = None) -> Hint:
    """Mistakes in the puzzle's marks or, if there are none, the easiest next step.

    Level 1 says where to look, 2 which technique, 3 why, and 4 what to mark.
    """
    if level not in LEVELS:
        raise InputError(f"a hint's level is 1 to 4, not {level}")
    board = catalogue.board_of(puzzle)
    solver = Solver(board, catalogue.techniques().values(), progress=progress)
    marks = as_masks(board, puzzle.marks)
    scene = scene_of(puzzle, solver.grid)
    try:
        standing, mistakes = mark_work(solver.position, marks)
    except Undecided:
        return Hint("stuck", level, _VERDICTS["stuck"], scene)
    if standing == "mistakes":
        return mistaken(mistakes, scene, level)
    if standing != "under-way":
        return Hint(standing, level, _VERDICTS[standing], scene)
    solver.position.mark(marks)
    step = next_step(solver)
    return staged(step, scene, level) if step else Hint("stuck", level, _VERDICTS["stuck"], scene)


def staged(step: Step, scene: Scene, level: int) -> Hint:
    """As much of a step as a level shows. The scene is the grid before it."""
    return Hint("step", level, _text(scene.puzzle, step, level), _scene(scene, step, level), (), step)


def mistaken(mistakes: tuple[str, ...], scene: Scene, level: int) -> Hint:
    places = listed(name.removeprefix(VISIT) for name in mistakes)
    text = f"{counted(len(mistakes), 'mark')} {'is' if len(mistakes) == 1 else 'are'} wrong: look again at {places}."
    return Hint("mistakes", level, text, replace(scene, wrong=frozenset(mistakes)), mistakes)


def _look_at(step: Step) -> list[str]:
    """A few places that lead the eye to a step."""
    if step.cases:
        return [step.cases[0].assume[0].at]
    witness = step.witness or {}
    if len(step.clues) > 3 and (area := witness.get("area")):
        return area
    return list(step.clues[:3]) or witness.get("nodes") or [fact.at for fact in step.premises or step.conclusions][:3]


def _text(puzzle: Picture, step: Step, level: int) -> str:
    lesson = catalogue.lessons()[step.technique]
    if level == MARKS:
        return f"{lesson.title}. {step.text}"
    look = [name.removeprefix(VISIT) for name in _look_at(step)]
    if look == list(step.clues[: len(look)]):
        where = f"Look at the {'clue' if len(look) == 1 else 'clues'} at {listed(look)}."
    else:
        where = f"Look round {listed(look)}." if len(look) <= 3 else f"Look at the cells from {look[0]} to {look[-1]}."
    if level == WHERE:
        return where
    if level == WHICH:
        return f"{where} The technique is {lesson.title}: {lesson.summary}"
    if step.cases:
        cases = (Vocabulary(puzzle["layers"], puzzle["words"]).say(case.assume) for case in step.cases)
        return f"{lesson.title}. Suppose that {', and then instead that '.join(cases)}. {_follow(step)}"
    return f"{lesson.title}. {step.because}. What follows?"


def _follow(step: Step) -> str:
    if len(step.cases) > 1:
        return "The cases agree on one mark."
    *chain, ending = step.cases[0].steps
    return f"After {counted(len(chain), 'step')}: {ending.text}" if chain else ending.text


def _scene(scene: Scene, step: Step, level: int) -> Scene:
    if level == MARKS:
        return scene.showing(step)
    if level == WHY:
        supposed = narrowed({}, step.cases[0].assume) if len(step.cases) == 1 else {}
        return replace(scene.showing(step), marks=scene.marks, new=frozenset(), struck={}, supposed=supposed)
    look = _look_at(step)
    if look == list(step.clues[: len(look)]):
        return replace(scene, clues=frozenset(look))
    return replace(scene, premises=frozenset(look))
