"""Following one supposed mark, and cutting what followed down to the steps that matter."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deduce.core.grid import Checkpoint, Grid
from deduce.core.layer import PENCIL, Mark
from deduce.core.trace import Case, Step
from deduce.core.wording import counted, listed, place_in, uncapitalised
from deduce.engine.agenda import members
from deduce.engine.grounds import Grounds
from deduce.engine.lessons import EITHER_WAY, WHAT_IF
from deduce.engine.position import Move, Position
from deduce.engine.tracer import Proof, Tracer

SHORT = 4
"""A what-if of up to this many steps is tier 4; a longer one is tier 5."""


class Branch(NamedTuple):
    """A case, and what it takes from outside."""

    case: Case
    clues: dict[str, None]
    premises: dict[int, int]


class Supposition:
    """A supposed mark and its consequences. Use it in a `with` block, which takes them all back."""

    def __init__(self, position: Position, tracer: Tracer, mark: Mark) -> None:
        self.position, self.tracer = position, tracer
        self.mark = mark[0], position.grid.stated(*mark)
        self.made: list[tuple[Checkpoint, Move | Proof]] = []
        self.contradiction: Move | None = None
        self._saved = position.save()

    def __enter__(self) -> "Supposition":
        self.position.agenda.stirred = 0
        self.position.mark([self.mark])
        self.contradiction = self.position.breach()
        return self

    def __exit__(self, *_: object) -> None:
        self.position.restore(self._saved)

    def take_as_made(self, marks: Sequence[Mark], pending: int) -> None:
        """Consequences that were found before, with the tasks still to be run. They cannot be `cut`."""
        position = self.position
        for mark in marks:
            position.grid.narrow(*mark)
        position.agenda.wake(position.grid)
        position.agenda.awake &= pending
        self.contradiction = self.contradiction or position.breach()

    def follow(self, stages: Sequence[int], most: int) -> None:
        """Make up to `most` moves in all, from the first stage of tasks that has any awake.

        Moves come in waves, so that the consequences nearest the supposition are found first.
        """
        position, agenda = self.position, self.position.agenda
        while not self.contradiction:
            wave = next((tasks for stage in stages if (tasks := stage & agenda.awake)), 0)
            if not wave:
                return
            for number in members(wave):
                if move := position.attempt(number):
                    self.make(move)
                    if self.contradiction or len(self.made) >= most:
                        return

    def make(self, move: Move | Proof) -> None:
        if isinstance(move, Move) and not move.marks:
            self.contradiction = move
            return
        self.made.append((self.position.grid.checkpoint(), move))
        self.position.mark(move.marks)
        self.contradiction = self.position.breach()

    def removed(self) -> dict[int, int]:
        return self.position.grid.removed_since(self._saved.checkpoint)

    def cut(self, goal: Mark | None = None) -> Branch:
        """The steps that the contradiction, or the goal, rests on. This unwinds the grid as it goes."""
        grid, tracer = self.position.grid, self.tracer
        grounds = Grounds(grid)
        kept: list[Proof] = []
        if self.contradiction:
            kept.append(tracer.write(self.contradiction, supposed=True))
            grounds.keep(kept[-1])
        elif goal:
            grounds.need([(goal[0], goal[1] | PENCIL)])
        for checkpoint, move in reversed(self.made):
            grid.undo(checkpoint)
            if used := [(var, mask) for var, mask in move.marks if grid[var] & ~mask & grounds.owed.get(var, 0)]:
                if isinstance(move, Move):
                    move = tracer.write(move._replace(marks=_with_corridor(grid, move.marks, used)), supposed=True)
                kept.append(move)
                grounds.keep(kept[-1])
        grounds.grant([self.mark])
        steps = tuple(proof.step for proof in reversed(kept))
        clues = dict.fromkeys(clue for step in steps for clue in step.clues)
        return Branch(Case(tracer.facts([self.mark]), steps), clues, grounds.left())


def _with_corridor(grid: Grid, marks: list[Mark], used: list[Mark]) -> list[Mark]:
    """A segment at the far end of a corridor makes no sense without those that lead to it."""
    layers, last = grid.board.layers, marks.index(used[-1])
    followed = {mask for var, mask in used if layers[var].kind == "segment"}
    return [
        (var, mask)
        for var, mask in marks[: last + 1]
        if (var, mask) in used or (layers[var].kind == "segment" and mask in followed)
    ]


def refutation(tracer: Tracer, mark: Mark, branch: Branch, supposed: bool) -> Proof:
    """The what-if that rules a mark out."""
    var, mask = mark
    *chain, breach = branch.case.steps
    supposing = tracer.vocabulary.say(branch.case.assume, ("were", "were"))
    later = f"then after {counted(len(chain), 'step')} " if chain else ""
    because = f"If {supposing}, {later}{uncapitalised(breach.because)}. That is impossible"
    return _proof(tracer, WHAT_IF.name, because, (var, ~mask), [branch], {}, supposed)


def agreement(tracer: Tracer, var: int, goal: Mark, branches: Sequence[Branch], supposed: bool) -> Proof:
    """The split that shows a mark to follow in every case."""
    kind, name = tracer.grid.board.layers[var].kind, place_in(tracer.grid.names[var])
    states = [tracer.vocabulary.state(kind, branch.case.assume[0].values) for branch in branches]
    cases = ", or else ".join(states) if any(" or " in state for state in states) else listed(states, "or")
    every = (
        "every case"
        if all(step.conclusions for case, _, _ in branches for step in case.steps)
        else "every case that is possible"
    )
    because = f"{name} {'would be' if supposed else 'is'} either {cases}, and {every} leads to the same mark"
    covered = tracer.grid.board.layers[var].mask_of(v for branch in branches for v in branch.case.assume[0].values)
    return _proof(tracer, EITHER_WAY.name, because, goal, branches, {var: covered}, supposed)


def _proof(
    tracer: Tracer,
    name: str,
    because: str,
    mark: Mark,
    branches: Sequence[Branch],
    covered: Mapping[int, int],
    supposed: bool,
) -> Proof:
    marks = [(mark[0], tracer.grid.stated(*mark))]
    clues = {clue: None for branch in branches for clue in branch.clues}
    taken = [*covered.items(), *(premise for branch in branches for premise in branch.premises.items())]
    premises = tracer.needed(taken, clues)
    step = Step(
        technique=name,
        tier=4,
        text=f"{because}, so {tracer.say(marks, supposed)}.",
        because=because,
        clues=tuple(clues),
        premises=tracer.facts(premises.items()),
        conclusions=tracer.facts(marks),
        cases=tuple(branch.case for branch in branches),
    )
    return Proof(step._replace(tier=4 if step.length <= SHORT else 5), marks, premises)
