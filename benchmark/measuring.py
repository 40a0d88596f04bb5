"""One puzzle's figures."""

import json
import runpy
import time
import tomllib
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import deduce
from benchmark.baseline import baseline_seconds
from benchmark.sets import Entry
from deduce import catalogue
from deduce.core.lattice import place_of
from deduce.oracle.audit import Fault, audit_steps
from deduce.oracle.oracle import PROMPT, Oracle


class Result(NamedTuple):
    id: str
    cells: int
    status: str
    wrong: bool
    what_ifs: list[int]
    """The length of each what-if or split."""
    lookaheads: int
    """Outside the what-ifs."""
    nested: int
    most_clues: int
    seconds: float
    baseline: float | None
    trace_bytes: int
    wander: float | None
    """The mean distance between shaded cells in our order, as a share of that in the published order."""
    faults: list[Fault]


def measure(shared: Path, entry: Entry, audit: bool, compare: bool) -> Result:
    start = time.process_time()
    puzzle = deduce.load(entry.source)
    trace = deduce.explain(puzzle)
    data = trace.to_dict()
    seconds = time.process_time() - start
    faults = []
    if audit:
        with Oracle(catalogue.board_of(puzzle)) as oracle:
            faults = list(audit_steps(oracle, trace.steps, budget=PROMPT))
    tries = [step for step in trace.steps if step.cases]
    named = [inner for step in trace.steps for inner in step.walk() if not inner.cases]
    ours = [fact.at for step in trace.steps for fact in step.conclusions if fact.values == ("shaded",)]
    theirs = [cell for cell, value in entry.moves or () if value == "shaded"]
    return Result(
        id=entry.id,
        cells=puzzle.rows * puzzle.cols,
        status=trace.status,
        wrong=bool(trace.solution and entry.solution) and _is_wrong(shared, entry, data["solution"]),
        what_ifs=[step.length for step in tries],
        lookaheads=sum(step.lookahead for step in trace.steps),
        nested=sum(any(inner.cases for case in step.cases for inner in case.steps) for step in tries),
        most_clues=max((len(step.clues) for step in named), default=0),
        seconds=seconds,
        baseline=baseline_seconds(shared, puzzle) if compare else None,
        trace_bytes=len(json.dumps(data)),
        wander=_stride(ours) / _stride(theirs) if min(len(ours), len(theirs)) > 1 else None,
        faults=faults,
    )


def _is_wrong(shared: Path, entry: Entry, solution: dict[str, Any]) -> bool:
    if "cipher" in solution:
        referee = runpy.run_path(str(shared / "diamonds" / "referee.py"))["check"]
        return bool(referee(tomllib.loads(entry.source), solution))
    return any(_unordered(solution[key]) != _unordered(marks) for key, marks in (entry.solution or {}).items())


def _unordered(marks: list[Any]) -> set[object]:
    """Cells, or segments whichever way round they are written."""
    return {mark if isinstance(mark, str) else frozenset(mark) for mark in marks}


def _stride(cells: list[str]) -> float:
    """The mean distance from one cell to the next, in rows plus columns."""
    places = [place for cell in cells if (place := place_of(cell))]
    return mean(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(places))
