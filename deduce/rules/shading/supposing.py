"""Lookaheads that start from one cell's colour."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from deduce.core.deduction import Deduction
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.lookahead import Failure, Stroke, Way, look_ahead
from deduce.rules.shading.cells import forms

MOST_CLAUSES = 2
"""A sentence tells no more consequences than this before the broken rule."""


def supposing(grid: Grid, mark: Mark) -> str:
    return f"if {grid.names[mark[0]]} were {forms(grid.board, mark[1])[0]}"


def if_short(failure: Failure) -> str:
    return failure.told if sum(bool(reason.because) for _, reason in failure.strokes) <= MOST_CLAUSES else ""


def refuted(grid: Grid, mark: Mark, follows: Way, tell: Callable[[Failure], str] = if_short) -> Iterator[Deduction]:
    """The other colour, if what follows from this one breaks a rule and `tell` has the words for it."""
    fails = look_ahead(grid, lambda: chain([Stroke([mark])], follows())).failure
    if fails and (told := tell(failure := fails())):
        yield Deduction([(mark[0], ~mark[1])], partial(failure.reason, f"{supposing(grid, mark)}, {told}"))
