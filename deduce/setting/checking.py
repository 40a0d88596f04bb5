"""Whether a draft has one solution, and if not, why not."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.grid import Grid
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Fact
from deduce.core.wording import Vocabulary, capitalised, counted, listed
from deduce.drawing.scene import Scene, opening
from deduce.engine.position import Position
from deduce.engine.solver import Progress
from deduce.engine.tracer import Tracer
from deduce.narration.signposts import clue_label
from deduce.oracle.oracle import Oracle, Solution, Undecided
from deduce.solving.explaining import differing, picture_of

LISTED = 12
"""The text names this many places; the picture and the JSON have them all."""


@dataclass(frozen=True)
class Check:
    status: Literal["unique", "multiple", "none", "budget"]
    text: str
    scene: Scene
    conflict: tuple[str, ...] = ()
    """Clues that cannot all hold, even with every other clue silenced. None of them can be left out."""
    differ: tuple[str, ...] = ()
    """Where two of the solutions differ."""
    redundant: tuple[str, ...] = ()
    """Clues that can each be silenced with the solution staying unique."""

    def to_dict(self) -> dict[str, Any]:
        names = {"conflict": list(self.conflict), "differ": list(self.differ), "redundant": list(self.redundant)}
        return {"status": self.status, **names, "text": self.text}


def check(puzzle: Puzzle, *, progress: Progress | None = None) -> Check:
    """Count a puzzle's solutions: none, one or several. Marks on it are ignored."""
    board = catalogue.board_of(puzzle)
    scene = opening(picture_of(Grid(board)))
    verdict = "The search for solutions ran out of budget."
    try:
        with Oracle(board) as oracle:
            found = oracle.solutions()
            if not found:
                verdict = "The puzzle has no solution, but the search for the cause ran out of budget."
                return _impossible(scene, oracle.conflict())
            if len(found) == 1:
                verdict = "The puzzle has exactly one solution, but trying its clues ran out of budget."
                return _unique(scene, _redundant(oracle, found[0], progress))
    except Undecided:
        return Check("budget", verdict, scene)
    return _ambiguous(scene, board, found)


def _redundant(oracle: Oracle, solution: Solution, progress: Progress | None) -> list[str]:
    """The oracle has just shown the solution to be unique. Each such proof clears all the clues that it leaves out."""
    clues = list(oracle.switches)
    in_doubt, needed = oracle.blamed(clues), set()
    while in_doubt:
        clue = in_doubt.pop()
        if oracle.another(solution, oracle.switches.keys() - {clue}):
            needed.add(clue)
        else:
            in_doubt = oracle.blamed(in_doubt)
        if progress:
            progress(len(clues) - len(in_doubt), len(clues))
    return [clue for clue in clues if clue not in needed]


def _labels(scene: Scene, clues: list[str]) -> str:
    labels = [clue_label(scene.puzzle, clue) for clue in clues[:LISTED]]
    return listed(labels + [counted(len(clues) - LISTED, "other")] * (len(clues) > LISTED))


def _impossible(scene: Scene, conflict: list[str]) -> Check:
    labels = capitalised(_labels(scene, conflict))
    if not conflict:
        cause = "The layout alone breaks the rules, whatever the clues say."
    elif len(conflict) == 1:
        cause = f"{labels} cannot be met, even with every other clue silenced."
    else:
        cause = f"{labels} cannot {'both' if len(conflict) == 2 else 'all'} hold, even with every other clue silenced."
    text = f"The puzzle has no solution. {cause}"
    return Check("none", text, replace(scene, wrong=frozenset(conflict)), conflict=tuple(conflict))


def _unique(scene: Scene, redundant: list[str]) -> Check:
    labels = _labels(scene, redundant)
    if len(redundant) > 1:
        spare = f"It still would if any one of {len(redundant)} clues were silenced, though perhaps not two: {labels}."
    else:
        spare = f"It still would if {labels} were silenced." if redundant else "Every clue is needed."
    text = f"The puzzle has exactly one solution. {spare}"
    return Check("unique", text, replace(scene, clues=frozenset(redundant)), redundant=tuple(redundant))


def _ambiguous(scene: Scene, board: Board, solutions: list[Solution]) -> Check:
    differ, words = differing(board, *solutions), Vocabulary.of(scene.puzzle)
    one, other = (words.say(Fact(at, (differ[at][side],)) for at in list(differ)[:LISTED]) for side in (0, 1))
    shown = f", starting with these {LISTED}" * (len(differ) > LISTED)
    position = Position(board, catalogue.techniques().values())
    printed, to_settle = list(position.grid.masks), len(position.unsettled())
    position.rush()
    text = (
        f"The puzzle has more than one solution. Two of them differ in {counted(len(differ), 'place')}{shown}. "
        f"In one, {one}. In the other, {other}. "
        f"Named techniques settle {to_settle - len(position.unsettled())} of the {to_settle} places, and then run out."
    )
    forced = Tracer(position.grid).facts(mark for mark in enumerate(position.grid.masks) if mark[1] != printed[mark[0]])
    scene = replace(scene, marks={**scene.marks, **dict(forced)}, wrong=frozenset(differ))
    return Check("multiple", text, scene, differ=tuple(differ))
