"""Putting a technique on trial: its example, and the audit on random positions that have many solutions."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.errors import InputError
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL, Mark, bits
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Technique
from deduce.core.trace import Step
from deduce.core.wording import listed
from deduce.drawing.scene import Scene
from deduce.drawing.terminal import draw
from deduce.engine.position import Position
from deduce.engine.tracer import Tracer
from deduce.formats.example import marks_in, pose
from deduce.formats.marks import as_masks
from deduce.oracle.audit import Fault, audit_step
from deduce.oracle.oracle import Oracle, Solution
from deduce.solving.explaining import answer_of, picture_of

STEPS_PER_POSITION = 12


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


class Trial:
    """A random position, and the audit of what a technique finds there."""

    def __init__(self, technique: Technique, random: Random) -> None:
        self.random = random
        example = pose(technique.example)
        near_example = random.random() < 0.5
        self.puzzle = example if near_example else self._fresh_puzzle(example)
        self.board = catalogue.board_of(self.puzzle)
        self.board.silence(frozenset(clue for clue in self.board.clue_names() if random.random() < 0.15))
        with Oracle(self.board) as oracle:
            kept = [mark for mark in as_masks(self.board, example.marks) if near_example and random.random() < 0.9]
            oracle.shuffle(random)
            solution = oracle.solve(marks=kept)
            share = random.choice((0, 0.05, 0.2) if near_example else (0.1, 0.3, 0.5, 0.8))
            self.marks = self._compatible([*kept, *(self._glimpses(solution, share) if solution else ())])
            self.steps = list(islice(steps_at(self.board, self.marks, technique), STEPS_PER_POSITION))
            self.faults: list[Fault] = [fault for step in self.steps if (fault := audit_step(oracle, step))]

    def _fresh_puzzle(self, example: Puzzle) -> Puzzle:
        """Some of the clues of a random finished grid, with the example's layout."""
        clues_for, random = catalogue.genre_of(example).clues_for, self.random
        if not clues_for:
            return example
        board = catalogue.board_of(example)
        with Oracle(board) as oracle:
            oracle.shuffle(random)
            solution = oracle.solve(clues=())
        if not solution:
            return example
        share = random.choice((0.2, 0.4, 0.7))
        clues = clues_for(example, answer_of(board, solution), random)
        return replace(example, clues={name: token for name, token in clues.items() if random.random() < share})

    def _glimpses(self, solution: Solution, share: float) -> Iterator[Mark]:
        """Marks that agree with a solution, and now and then one that does not, as inside a what-if."""
        random = self.random
        wrong = random.randrange(len(solution)) if random.random() < 0.3 else None
        for var, value in enumerate(solution):
            layer = self.board.layers[var]
            if var == wrong:
                yield var, ~value
            elif random.random() < share:
                some = value | sum(1 << bit for bit in bits(layer.every) if random.random() < 0.3)
                side = [side for side in layer.sides if side & value]
                yield var, random.choice([value, some, *side]) if layer.blank & PENCIL else value

    def _compatible(self, marks: list[Mark]) -> list[Mark]:
        """Without the marks that would leave a variable no value."""
        left = Position(self.board, ()).grid.masks
        kept = []
        for var, mask in marks:
            if left[var] & mask & ~PENCIL:
                left[var] &= mask
                kept.append((var, mask))
        return kept


def audit(technique: Technique, *, positions: int = 200, seed: int = 0) -> int:
    """Check a technique's example, then its steps in random positions that have many solutions.

    Returns the number of steps checked. Raises Unsound, with the smallest counterexample that it met.
    """
    if technique.example.genre not in catalogue.genres() and (home := inspect.getmodule(technique.find)):
        catalogue.adopt(home)
    board = catalogue.board_of(pose(technique.example))
    with Oracle(board) as oracle:
        fault = audit_step(oracle, example_step(technique))
    faults = [(board, fault)] if fault else []
    random, checked = Random(seed), 1
    for _ in range(positions):
        trial = Trial(technique, random)
        checked += len(trial.steps)
        faults += [(trial.board, fault) for fault in trial.faults]
    if faults:
        raise Unsound(*min(faults, key=lambda found: len(found[1].step.clues) + len(found[1].step.premises)))
    return checked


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
