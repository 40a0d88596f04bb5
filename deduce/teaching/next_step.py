"""The easiest step that takes a solver further."""

from collections.abc import Sequence
from itertools import takewhile

from deduce import catalogue
from deduce.core.grid import Grid
from deduce.core.layer import PENCIL, is_single
from deduce.core.trace import Step
from deduce.engine.grounds import Grounds, behind
from deduce.engine.solver import Solver
from deduce.engine.tracer import Proof
from deduce.engine.what_if import OutOfBudget


def next_step(solver: Solver) -> Step | None:
    """The first step towards the easiest mark. Removing a candidate counts only if that mark needs it."""
    grid = solver.grid
    before: list[Proof] = []
    try:
        while (proof := solver.next_proof()) and proof.marks and not _settles(grid, proof):
            before.append(proof)
            solver.position.mark(proof.marks)
    except OutOfBudget:
        return None
    if not proof:
        return None
    first = next((earlier for earlier in _needed_for(grid, proof, before) if not _is_chore(earlier)), proof)
    if first.step.cases:
        return first.step
    chores = takewhile(lambda earlier: earlier is not first, before)
    return _with_chores(solver, first, list(filter(_is_chore, chores)))


def _is_chore(proof: Proof) -> bool:
    return catalogue.lessons()[proof.step.technique].bookkeeping


def _settles(grid: Grid, proof: Proof) -> bool:
    """Whether a step makes a mark that shows on anyone's paper."""
    for var, mask in proof.marks:
        layer = grid.board.layers[var]
        decides_side = any(not mask & side and grid[var] & side for side in layer.sides)
        if (is_single(mask) or decides_side) and not (layer.derived and _is_chore(proof)):
            return True
    return False


def _needed_for(grid: Grid, last: Proof, before: Sequence[Proof]) -> list[Proof]:
    return behind(grid, [*before, last], lambda proof: proof is last)


def _with_chores(solver: Solver, proof: Proof, chores: Sequence[Proof]) -> Step:
    """The step as a proof from the solver's own marks: people cross off seen digits by eye."""
    grounds = Grounds(solver.grid)
    needed = _needed_for(solver.grid, proof, chores)
    for earlier in reversed(needed):
        grounds.keep(earlier)
    clues = dict.fromkeys(clue for earlier in reversed(needed) for clue in earlier.step.clues)
    premises = solver.tracer.facts((var, mask & ~PENCIL) for var, mask in grounds.left().items())
    return proof.step._replace(clues=tuple(clues), premises=premises)
