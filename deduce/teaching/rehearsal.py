"""Filling in a puzzle until the hint would be a given technique.

Only the position is made with the solution's help. The step in it is found as any hint's is.
"""

from dataclasses import replace
from random import Random

from deduce import catalogue
from deduce.core.layer import PENCIL, Mark, is_single
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.core.trace import Step
from deduce.engine.lessons import BROKEN_RULE
from deduce.engine.solver import Solver
from deduce.formats.marks import as_masks
from deduce.oracle.audit import as_mark
from deduce.oracle.oracle import Oracle
from deduce.solving.auditing import steps_at
from deduce.teaching.habits import Ink, ink_of
from deduce.teaching.next_step import next_step

PASSES = 4
BUDGET = 25_000
LONGEST = 6
"""The most steps in a what-if that is set as practice."""

Found = tuple[Puzzle, Step]


class Rehearsal:
    def __init__(self, puzzle: Puzzle, lesson: Lesson, random: Random) -> None:
        self._lesson, self._random = lesson, random
        self._board = catalogue.board_of(puzzle)
        self._solver = Solver(self._board, catalogue.techniques().values(), what_ifs=not isinstance(lesson, Technique))
        self._position, self._grid = self._solver.position, self._solver.grid
        self._own = sum(1 << number for number, each in enumerate(self._position.agenda.techniques) if each is lesson)
        self._printed = list(self._grid.masks)
        self._posed_with = as_masks(self._board, puzzle.marks)
        self._position.breach()
        self._start = self._position.save()
        with Oracle(self._board) as oracle:
            self._solution = oracle.solve(marks=self._posed_with) or []

    @property
    def work(self) -> int:
        return self._position.work

    def find(self) -> Found | None:
        """Each pass starts from the puzzle's own marks, and from a few more of a solution's than the last did."""
        for number in range(PASSES):
            self._set_up([*self._posed_with, *self._glimpses(2 * number)])
            if found := self._go_wrong() if self._lesson is BROKEN_RULE else self._work_through():
                return found
            self._set_up([])
        return None

    def find_among_others(self) -> Found | None:
        """Fill in a solution at random until the technique applies, though easier steps may be open too."""
        position, lesson, own = self._position, self._lesson, self._own
        self._set_up([])
        while (
            isinstance(lesson, Technique)
            and position.rush(position.agenda.bookkeeping & ~own)
            and self._is_unfinished()
        ):
            if any(position.moves(own)):
                marks = self._shown(self._marks())
                if step := next(steps_at(self._board, marks, lesson), None):
                    return self._posed(marks), step
            position.mark(self._glimpses(1))
        return None

    def _set_up(self, marks: list[Mark]) -> None:
        self._position.restore(self._start)
        self._position.mark(marks)

    def _glimpses(self, count: int) -> list[Mark]:
        unsettled = self._position.unsettled()
        return [(var, self._solution[var]) for var in self._random.sample(unsettled, min(count, len(unsettled)))]

    def _work_through(self) -> Found | None:
        """Make every other step that is no harder. Where those run out, take a mark from the solution."""
        position, lesson, agenda = self._position, self._lesson, self._position.agenda
        own = self._own
        easier = agenda.up_to(lesson.tier - 1) | agenda.bookkeeping if own else -1
        while self.work < BUDGET and position.rush(easier & ~own) and self._is_unfinished():
            if (not own or any(position.moves(own))) and (found := self._as_hinted()):
                return found
            rivals = list(position.moves(agenda.tiers[lesson.tier] & ~own))
            position.mark(max(rivals, key=lambda move: len(move.marks)).marks if rivals else self._glimpses(1))
        return None

    def _is_unfinished(self) -> bool:
        layers = self._board.layers
        return any(ink_of(layers[var], self._solution[var]) is Ink.ANSWER for var in self._position.unsettled())

    def _as_hinted(self) -> Found | None:
        """The grid is left as it was, unless the hint is the right one."""
        before = self._marks()
        if found := self._hinted(self._shown(before)):
            # Candidates are clutter, unless the step uses them or it takes them to make it the hint.
            is_cluttered = any(mask & PENCIL for _, mask in before) and not self._uses_candidates(found[1])
            return (is_cluttered and self._hinted(self._without_candidates(before))) or found
        self._set_up([])
        for var, mask in before:  # Not `mark`, which would write a lone candidate in.
            self._grid.narrow(var, mask)
        self._position.agenda.wake(self._grid)
        return None

    def _hinted(self, marks: list[Mark]) -> Found | None:
        self._set_up(marks)
        self._position.breach()
        if self._lesson.bookkeeping:  # Hints pass over most chores.
            chores = self._position.moves(self._position.agenda.bookkeeping)
            step = next((self._solver.tracer.write(move).step for move in chores if move.lesson is self._lesson), None)
        else:
            step = lead.step if (lead := next_step(self._solver, marks)) else None
        if step and step.technique == self._lesson.name and step.length <= LONGEST:
            return self._posed(marks), step
        return None

    def _shown(self, marks: list[Mark]) -> list[Mark]:
        return [(var, mask & ~PENCIL) for var, mask in marks if self._is_shown(var, mask)]

    def _uses_candidates(self, step: Step) -> bool:
        marks = (as_mark(self._board, fact) for fact in (*step.premises, *step.conclusions))
        return not all(self._board.layers[var].decides(mask) for var, mask in marks)

    def _without_candidates(self, marks: list[Mark]) -> list[Mark]:
        """A pencilled cell keeps only its side, such as being unshaded."""
        layers = self._board.layers
        sides = [(var, side) for var, mask in marks for side in layers[var].sides if not mask & ~PENCIL & ~side]
        written = dict(sides) | {var: mask for var, mask in marks if not mask & PENCIL}
        return sorted((var, mask) for var, mask in written.items() if self._printed[var] & ~mask & ~PENCIL)

    def _is_shown(self, var: int, mask: int) -> bool:
        """A lone candidate would read as written in, and first steps among plain digits need no candidates."""
        if not mask & PENCIL:
            return True
        return not is_single(mask & ~PENCIL) and (self._lesson.tier > 1 or bool(self._board.layers[0].sides))

    def _go_wrong(self) -> Found | None:
        """A slip that breaks a rule at once."""
        position = self._position
        position.mark(self._glimpses(len(position.unsettled()) // 2))
        position.breach()
        saved = position.save()
        for var, right in self._glimpses(len(self._solution)):
            if not self._grid[var] & PENCIL:
                position.mark([(var, ~right)])
                if breach := position.breach():
                    return self._posed(self._marks()), self._solver.tracer.write(breach).step
                position.restore(saved)
        return None

    def _marks(self) -> list[Mark]:
        return [(var, mask) for var, mask in enumerate(self._grid.masks) if mask != self._printed[var]]

    def _posed(self, marks: list[Mark]) -> Puzzle:
        facts = self._solver.tracer.facts(marks)
        return replace(self._board.puzzle, marks={at: frozenset(values) for at, values in facts})
