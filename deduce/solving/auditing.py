"""The step that a technique's example promises, and the audit of a technique as its author calls it."""

import inspect
from collections.abc import Iterator, Sequence
from random import Random

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.errors import InputError
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.technique import Technique
from deduce.core.trace import Step
from deduce.core.wording import listed
from deduce.drawing.scene import Scene
from deduce.engine.position import Position
from deduce.engine.tracer import Tracer
from deduce.formats.example import marks_in, pose
from deduce.formats.marks import as_masks
from deduce.oracle.audit import Fault, audit_step
from deduce.oracle.oracle import Oracle, Solution
from deduce.solving.explaining import answer_of, picture_of
from deduce.solving.trial import Trial

TRIES = 5
"""For each position that is asked for, since a technique fires in few of them."""


def steps_at(board: Board, marks: Sequence[Mark], technique: Technique) -> Iterator[Step]:
    """What a technique finds in a position, or else the rule that the position breaks."""
    position = Position(board, [technique])
    tracer = Tracer(position.grid)
    position.mark(marks)
    breach = position.breach()
    for move in [breach] if breach else position.moves(position.agenda.awake):
        yield tracer.write(move).step


def example_step(technique: Technique) -> Step:
    """The step that a technique's example promises. Raises InputError if the technique does not find it."""
    puzzle = pose(technique.example)
    board = catalogue.board_of(puzzle)
    promised = marks_in(puzzle, technique.example.finds)
    steps = list(steps_at(board, as_masks(board, puzzle.marks), technique))
    for step in steps:
        concluded = {at: frozenset(values) for at, values in step.conclusions}
        if promised and all(at in concluded and concluded[at] <= values for at, values in promised.items()):
            return step
    found = " ".join(step.text for step in steps) or "nothing"
    raise InputError(f"the example of {technique.name} promises {technique.example.finds!r}, but gives: {found}")


def audit(technique: Technique, *, positions: int = 200, seed: int = 0) -> int:
    """Check a technique's example, then its steps in random positions that have many solutions.

    Returns the number of steps checked. Raises Unsound, with the smallest counterexample that it met.
    """
    if technique.example.genre not in catalogue.genres() and (home := inspect.getmodule(technique.find)):
        catalogue.adopt(home)
    board, trial = catalogue.board_of(pose(technique.example)), Trial(Random(seed))
    with Oracle(board, lemmas=False) as oracle:
        if fault := audit_step(oracle, example_step(technique)):
            trial.faults.append((board, fault))
    trial.pursue(technique, positions * TRIES)
    raise_any_fault(trial)
    return trial.checked + 1


def raise_any_fault(trial: Trial) -> None:
    if trial.faults:
        raise Unsound(*min(trial.faults, key=lambda found: len(found[1].step.clues) + len(found[1].step.premises)))


class Unsound(AssertionError):
    """A step that does not follow from what it cites."""

    def __init__(self, board: Board, fault: Fault) -> None:
        step = fault.step
        lines = [
            f"{step.technique} is unsound: {fault.problem}.",
            f"The step: {step.text}",
            f"Its clues: {listed(step.clues) or 'none'}",
            f"Its premises: {listed(at for at, _ in step.premises) or 'none'}",
        ]
        if fault.counterexample:
            lines.append("This grid obeys those and the general rules, yet the step is false in it:")
            from deduce.drawing.terminal import draw  # The tutor in a browser has no terminal library.

            lines.append(draw(_counterexample(board, step, fault.counterexample)).plain)
        super().__init__("\n".join(lines))


def _counterexample(board: Board, step: Step, solution: Solution) -> Scene:
    answer, picture = answer_of(board, solution), picture_of(Grid(board))
    picture["clues"] = {
        name: glyph if name in step.clues else {"text": "?"} for name, glyph in picture["clues"].items()
    }
    return Scene(
        picture,
        {name: (value,) for name, value in answer.items()},
        clues=frozenset(step.clues),
        premises=frozenset(at for at, _ in step.premises),
        wrong=frozenset(at for at, values in step.conclusions if answer[at] not in values),
    )
