"""Whether a draft has one solution, and if not, why not."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from deduce import catalogue
from deduce.core.grid import Grid
from deduce.core.puzzle import Puzzle
from deduce.core.wording import counted, listed
from deduce.drawing.scene import Scene, opening
from deduce.engine.collector import seldom_collecting
from deduce.engine.solver import Progress, Solver
from deduce.explaining import picture_of
from deduce.oracle.oracle import Oracle, Solution, Undecided, differences

LISTED = 12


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


@seldom_collecting()
def check(puzzle: Puzzle, *, progress: Progress | None = None) -> Check:
    """Count a puzzle's solutions: none, one or several. Marks on it are ignored."""
    board = catalogue.board_of(puzzle)
    scene = opening(picture_of(Grid(board)))
    try:
        with Oracle(board) as oracle:
            found = oracle.solutions()
            if not found:
                return _impossible(scene, oracle.conflict())
            if len(found) == 1:
                return _unique(scene, _redundant(oracle, found[0], progress))
    except Undecided:
        return Check("budget", "The search for solutions ran out of budget.", scene)
    differ = [board.names[var] for var in differences(board, *found)]
    return _ambiguous(scene, Solver(board, catalogue.techniques().values(), what_ifs=False), differ)


def _redundant(oracle: Oracle, solution: Solution, progress: Progress | None) -> list[str]:
    clues, found = list(oracle.switches), []
    for done, clue in enumerate(clues):
        if oracle.another(solution, oracle.switches.keys() - {clue}) is None:
            found.append(clue)
        if progress:
            progress(done, len(clues))
    return found


def _impossible(scene: Scene, conflict: list[str]) -> Check:
    if not conflict:
        cause = "The layout alone breaks the rules, whatever the clues say."
    elif len(conflict) == 1:
        cause = f"The clue at {conflict[0]} cannot be met, even with every other clue silenced."
    else:
        cause = f"The clues at {listed(conflict)} cannot all hold, though they can without any one of them."
    text = f"The puzzle has no solution. {cause}"
    return Check("none", text, replace(scene, wrong=frozenset(conflict)), conflict=tuple(conflict))


def _unique(scene: Scene, redundant: list[str]) -> Check:
    text = "The puzzle has exactly one solution. "
    if len(redundant) > 1:
        text += (
            f"Any one of these {len(redundant)} clues could go, though perhaps not two together: {listed(redundant)}."
        )
    else:
        text += f"The clue at {redundant[0]} could go." if redundant else "Every clue is needed."
    return Check("unique", text, replace(scene, clues=frozenset(redundant)), redundant=tuple(redundant))


def _ambiguous(scene: Scene, solver: Solver, differ: list[str]) -> Check:
    at_first = len(solver.position.unsettled())
    _, steps = solver.solve()
    settled = at_first - len(solver.position.unsettled())
    places = differ if len(differ) <= LISTED else [*differ[:LISTED], counted(len(differ) - LISTED, "other place")]
    text = (
        f"The puzzle has more than one solution. Two of them differ at {listed(places)}. "
        f"Named techniques make {settled} of its {at_first} marks, in {counted(len(steps), 'step')}, and then run out."
    )
    return Check("multiple", text, replace(scene.after(steps), wrong=frozenset(differ)), differ=tuple(differ))
