"""What a learner is asked to do in a practice position."""

from deduce import catalogue
from deduce.core.layer import Layer
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Step
from deduce.oracle.audit import as_mark
from deduce.teaching.marking import scene_of
from deduce.teaching.whereabouts import spot_of


def task_of(puzzle: Puzzle, step: Step) -> str:
    """It says what kind of mark to make, but not which."""
    if not step.conclusions:
        return "One wrong mark breaks a rule here. Find it, and rub it out or put it right."
    board = catalogue.board_of(puzzle)
    marks = [as_mark(board, fact) for fact in step.conclusions]
    aims = [_aim(board.layers[var], mask) for var, mask in marks]
    aim = min(aims, key=_AIMS.index)
    if not step.cases:
        return f"Find where “{catalogue.lessons()[step.technique].title}” applies, and use it to {aim}."
    start = f"No named technique settles anything here. Look at {spot_of(scene_of(puzzle).puzzle, step).words}"
    if len(step.cases) > 1:
        return f"{start}, try each way that one place can go, and mark what they share."
    return f"{start}, find a supposition that soon breaks a rule, and mark its opposite."


_AIMS = _DIGIT, _LETTER, _LINES, _CELLS, _VISITS, _CANDIDATES = (
    "write in a digit",
    "find a letter's value",
    "find lines or crosses",
    "decide one or more cells",
    "decide whether the loop visits a cell",
    "narrow down the candidates, in pencil",
)


def _aim(layer: Layer, mask: int) -> str:
    if not layer.decides(mask):
        return _CANDIDATES
    is_digit = [type(value) for value in layer.values_in(mask)] == [int]
    return {"letter": _LETTER, "segment": _LINES, "visit": _VISITS}.get(layer.kind, _DIGIT if is_digit else _CELLS)
