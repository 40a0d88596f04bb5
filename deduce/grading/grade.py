"""A puzzle's grade."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from deduce import catalogue
from deduce.core.lattice import cell_name
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Status
from deduce.engine.collector import seldom_collecting
from deduce.engine.solver import BUDGET, Progress, Solver
from deduce.grading import scale
from deduce.grading.rounds import Round, solve_in_rounds
from deduce.orientation import Turn, agreed_turn

BOTTLENECKS = 3


class Moment(NamedTuple):
    """One round of the solve."""

    done: float
    """The share of the solution's marks made before it."""
    tier: int
    open: int
    technique: str
    near: str


@dataclass(frozen=True)
class Grade:
    """Only a puzzle that was solved has a score and a level."""

    status: Status
    score: float | None
    level: int | None
    hardest: int
    effort: float
    narrowness: float
    calibrated: bool
    """False where the genre, or hybrid, borrows its weights from the rated genres."""
    techniques: dict[str, int] = field(default_factory=dict)
    bottlenecks: tuple[Moment, ...] = ()
    profile: tuple[Moment, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        figures = {name: value for name, value in vars(self).items() if name != "profile"}
        return figures | {"bottlenecks": [moment._asdict() for moment in self.bottlenecks]}


@seldom_collecting()
def grade(puzzle: Puzzle, *, budget: int = BUDGET, progress: Progress | None = None) -> Grade:
    """How hard a puzzle is. It is the same whichever way the puzzle is turned or mirrored."""
    turn, status, rounds = graded_solve(puzzle, budget, progress)
    measures = scale.measure(rounds, puzzle.rows * puzzle.cols)
    calibrated = puzzle.genre in scale.weights() and not puzzle.rules
    score = scale.score(measures, puzzle.genre if calibrated else scale.BORROWED) if status == "solved" else None
    profile = [_moment(round_, rounds[0].left, turn) for round_ in rounds]
    tight = sorted(range(len(rounds)), key=lambda at: -scale.cost(rounds[at]) / rounds[at].open)[:BOTTLENECKS]
    return Grade(
        status=status,
        score=score,
        level=None if score is None else scale.level(score),
        hardest=measures.hardest,
        effort=round(measures.effort, 1),
        narrowness=round(measures.narrowness, 3),
        calibrated=calibrated,
        techniques=dict(sum((round_.techniques for round_ in rounds), Counter()).most_common()),
        bottlenecks=tuple(profile[at] for at in sorted(tight) if rounds[at].tier > 1 and rounds[at].open <= 2),
        profile=tuple(profile),
    )


def graded_solve(
    puzzle: Puzzle, budget: int = BUDGET, progress: Progress | None = None
) -> tuple[Turn, Status, list[Round]]:
    turn = agreed_turn(puzzle := replace(puzzle, marks={}))
    board = catalogue.board_of(turn.puzzle(puzzle))
    return turn, *solve_in_rounds(Solver(board, catalogue.techniques().values(), budget=budget, progress=progress))


def _moment(round_: Round, marks: int, turn: Turn) -> Moment:
    rows, cols = turn.size
    row, col = min(max(round_.place[0], 0), rows - 1), min(max(round_.place[1], 0), cols - 1)
    near = cell_name(*turn.back().place(row, col))
    return Moment(round(1 - round_.left / marks, 3), round_.tier, round_.open, next(iter(round_.techniques)), near)
