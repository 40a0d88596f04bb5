"""A hint from a solver's own marks, in four levels."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Step
from deduce.core.wording import VISIT, counted, listed
from deduce.drawing.scene import Marks, Scene
from deduce.engine.solver import Progress
from deduce.formats.marks import as_masks
from deduce.narration.walkthrough import prose
from deduce.teaching.levels import LEVELS, MARKS, WHERE, WHICH, WHY, Nudge
from deduce.teaching.marking import Marking, key_to, scene_of
from deduce.teaching.next_step import Lead, lead_from
from deduce.teaching.stages import Stage

__all__ = ["LEVELS", "MARKS", "WHERE", "Hint", "check_level", "hint", "lead_of", "mistaken", "staged", "verdict"]

HintStatus = Literal["step", "mistakes", "finished", "no-solution", "several-solutions", "stuck"]

_VERDICTS: dict[HintStatus, str] = {
    "step": "No mistakes so far.",
    "finished": "The puzzle is finished, and every mark is right.",
    "no-solution": "This puzzle has no solution.",
    "several-solutions": "This puzzle has more than one solution.",
    "stuck": "The marks could not be checked within the budget.",
}

_PREFACES: dict[HintStatus, str] = {
    "several-solutions": "This puzzle has more than one solution, but there is a next step.",
    "stuck": "The puzzle and its marks could not be checked within the budget, but there is a next step.",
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
    _nudge: Nudge | None = None

    @property
    def step(self) -> Step | None:
        """At the last level: a proof from the solver's marks."""
        return self._lead.step if self._lead and self.level == MARKS else None

    @property
    def then(self) -> tuple[Step, ...]:
        """If `step` makes only notes, the steps on to a mark worth making."""
        return tuple(lead.step for lead in self._lead.then) if self._lead and self.level == MARKS else ()

    @property
    def stages(self) -> tuple[Stage, ...]:
        """The text in short pieces, each with its own picture."""
        return self._nudge.stages(self.level) if self._nudge else (Stage(prose(self.text), self.scene),)

    @property
    def marks(self) -> Marks:
        """At the last level: what to write down."""
        return {name: self.scene.marks[name] for name in sorted(self.scene.new)} if self.step else {}

    def to_dict(self) -> dict[str, Any]:
        step = self._lead.step.to_dict() if self._lead else None
        if self._nudge and step and self.level != MARKS:
            spot = self._nudge.spot
            shown = {"text": self.text, "look": spot.names, "clues": list(spot.clues)}
            step = shown | {key: step[key] for key in _REVEALED[self.level]}
        then = [later.to_dict() for later in self.then]
        return {"status": self.status, "text": self.text, "mistakes": list(self.mistakes), "step": step, "then": then}


def hint(puzzle: Puzzle, level: int = MARKS, *, progress: Progress | None = None) -> Hint:
    """Mistakes in the puzzle's marks or, if there are none, the easiest way to a mark worth making.

    Level 1 says where to look, 2 which technique, 3 why, and 4 what to mark. A puzzle with several solutions has
    hints too, as far as logic goes.
    """
    check_level(level)
    found = replace(verdict(puzzle, progress=progress), level=level)
    if found.mistakes or found.status not in ("step", *_PREFACES):
        return found
    board = key_to(puzzle).board
    lead = lead_from(board, as_masks(board, puzzle.marks), progress)
    if found.status == "step":
        stuck = replace(found, status="stuck", text="No next step was found within the budget.")
        return staged(lead, found.scene, level) if lead else stuck
    if not lead:
        return replace(found, text=f"{found.text} No further step was found.")
    return replace(staged(lead, found.scene, level, _PREFACES[found.status]), status=found.status)


def verdict(puzzle: Puzzle, *, progress: Progress | None = None) -> Hint:
    """Only whether the marks are right. Its status is "step" while there is more to do."""
    key, scene = key_to(puzzle), scene_of(puzzle)
    marking = key.mark(as_masks(key.board, puzzle.marks), progress)
    status: HintStatus = "step" if marking.standing == "under-way" else marking.standing
    if not (found := mistaken(marking, scene, WHERE)):
        return Hint(status, WHERE, _VERDICTS[status], scene)
    return found if status == "step" else replace(found, status=status, text=f"{_VERDICTS[status]} {found.text}")


def lead_of(found: Hint) -> Lead | None:
    """All that lies behind a hint, for those who tell it."""
    return found._lead


def check_level(level: int) -> None:
    if level not in LEVELS:
        raise InputError(f"a hint's level is 1 to 4, not {level}")


def mistaken(marking: Marking, scene: Scene, level: int) -> Hint | None:
    _, wrong, clashing = marking
    said = []
    if wrong:
        are = "is" if len(wrong) == 1 else "are"
        said.append(f"{counted(len(wrong), 'mark')} {are} wrong: look again at {places(wrong)}.")
    if clashing:
        said.append(f"No solution allows the marks at {places(clashing)} together.")
    shown = replace(scene, wrong=frozenset(wrong + clashing))
    return Hint("mistakes", level, " ".join(said), shown, wrong + clashing) if said else None


def places(names: tuple[str, ...] | list[str]) -> str:
    return listed(dict.fromkeys(name.removeprefix(VISIT) for name in names))


def staged(lead: Lead, scene: Scene, level: int, preface: str = "") -> Hint:
    """As much as a level shows. The scene is the solver's grid."""
    nudge = Nudge(lead, scene, preface)
    stages = nudge.stages(level)
    shown = nudge.outcome if level == MARKS else replace(stages[-1].scene, marks=scene.marks)
    return Hint("step", level, "\n".join(stage.text for stage in stages), shown, _lead=lead, _nudge=nudge)
