"""Hints a third of the way through each Kurodoko's published order: `python -m benchmark.hints SHARED`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import deduce
from benchmark.sets import Entry, entries, set_names
from benchmark.timing import seconds
from deduce import catalogue
from deduce.core.trace import Fact
from deduce.oracle.audit import audit_steps
from deduce.oracle.oracle import Oracle

OPPOSITE = {"shaded": "open", "open": "shaded"}


class Result(NamedTuple):
    checks: dict[str, bool]
    cost: float
    """The hint's CPU time, as a share of a full solve's."""


def measure(entry: Entry) -> Result:
    puzzle, made = deduce.load(entry.source), _first_third(entry)
    shaded, slip = set((entry.solution or {})["shaded"]), Random(entry.id).choice(sorted(made))
    position = _marked(puzzle, made)
    step = deduce.hint(position).step
    steps, conclusions = ([step], step.conclusions) if step else ([], ())
    with Oracle(catalogue.board_of(puzzle)) as oracle:
        faults = list(audit_steps(oracle, steps, [Fact(cell, (value,)) for cell, value in made.items()]))
    checks = {
        "true": bool(step) and all(values == ("shaded" if at in shaded else "open",) for at, values in conclusions),
        "new": bool(conclusions) and not any(at in made or at in puzzle.clues for at, _ in conclusions),
        "a proof from the marks": bool(step) and not faults,
        "slip found exactly": deduce.hint(_marked(puzzle, made | {slip: OPPOSITE[made[slip]]})).mistakes == (slip,),
    }
    return Result(checks, seconds(lambda: deduce.hint(position)) / seconds(lambda: deduce.explain(puzzle)))


def _first_third(entry: Entry) -> dict[str, str]:
    moves = entry.moves or []
    return {move[0]: move[1] for move in moves[: len(moves) // 3]}


def _has_a_slip(entry: Entry) -> bool:
    shaded = (entry.solution or {})["shaded"]
    return any((cell in shaded) != (value == "shaded") for cell, value in _first_third(entry).items())


def _marked(puzzle: deduce.Puzzle, made: dict[str, str]) -> deduce.Puzzle:
    return replace(puzzle, marks={cell: frozenset([value]) for cell, value in made.items()})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/")
    parser.add_argument("--every", type=int, default=1, help="take every Nth puzzle")
    arguments = parser.parse_args()
    sets = [name for name in set_names(arguments.shared) if name.startswith("kurodoko")]
    chosen = [entry for name in sets for entry in entries(arguments.shared, name) if entry.moves][:: arguments.every]
    if not chosen:
        parser.error(f"no Kurodoko under {arguments.shared} has moves")
    if slipped := [entry.id for entry in chosen if _has_a_slip(entry)]:
        print("left out, since their published moves disagree with their answer:", *slipped)
    results = {entry.id: measure(entry) for entry in chosen if entry.id not in slipped}
    for check in next(iter(results.values())).checks:
        failed = [name for name, result in results.items() if not result.checks[check]]
        print(f"{check}: {len(results) - len(failed)} of {len(results)}", *failed)
    cost = median(result.cost for result in results.values())
    print(f"median cost: {cost:.2f} of a full solve")
    return int(cost > 1 or not all(all(result.checks.values()) for result in results.values()))


if __name__ == "__main__":
    sys.exit(main())
