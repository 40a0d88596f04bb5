"""The speed baseline: clingo finds a puzzle's answer and proves it unique, with the shared folder's programs."""

import re
import runpy
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import clingo

from deduce import Puzzle
from deduce.core.lattice import lattice

LONGEST = 10
"""Seconds after which a search is cut short. That can only make the baseline look faster."""
PEARLS = {"W": "1", "B": "2"}
STEPS = {"^": "-1,0", ">": "0,1", "v": "1,0", "<": "0,-1"}


def baseline_seconds(shared: Path, puzzle: Puzzle) -> float | None:
    """CPU time, or None for a genre that has no baseline."""
    folder = shared / "baseline"
    cells = lattice(puzzle.rows, puzzle.cols)
    if puzzle.genre == "kurodoko":
        solutions = _kurodoko(folder)
        places = {name: cells.places[cells.index[name]] for name in puzzle.clues}
        clues = {
            (row + 1, col + 1): None if puzzle.clues[name] == "?" else int(puzzle.clues[name])
            for name, (row, col) in places.items()
        }
        return _timed(lambda: solutions(puzzle.rows, puzzle.cols, clues))
    if not (program := folder / f"{puzzle.genre}.lp").exists():
        return None
    text = program.read_text("utf-8")
    if companion := re.match(r"% With (\w+\.lp)", text):
        text += (folder / companion[1]).read_text("utf-8")
    text += "".join(_facts(puzzle))
    return _timed(lambda: _solve(text))


@cache
def _kurodoko(folder: Path) -> Any:
    return runpy.run_path(str(folder / "kurodoko.py"))["solutions"]


def _facts(puzzle: Puzzle) -> Iterator[str]:
    cells, corners = lattice(puzzle.rows, puzzle.cols), puzzle.genre == "slitherlink"
    for number, (row, col) in enumerate(lattice(puzzle.rows + corners, puzzle.cols + corners).places):
        yield f"node({row},{col}). order({number},{row},{col})."
    for (row, col), region in zip(cells.places, puzzle.regions, strict=False):
        yield f"room({row},{col},{region})."
    for name, token in puzzle.clues.items():
        cell = cells.index[name]
        row, col = cells.places[cell]
        if puzzle.genre in ("akari", "yajilin", "nurikabe", "cave", "nurimisaki"):
            yield f"given({row},{col})."
        if token[-1] in STEPS:
            yield f"arrow({row},{col},{STEPS[token[-1]]},{token[:-1]})." * token[:-1].isdigit()
        elif token != "?" and puzzle.regions:
            yield f"count({puzzle.regions[cell]},{token})."
        elif token != "?":
            yield f"clue({row},{col},{PEARLS.get(token, token)})."


def _solve(program: str) -> None:
    control = clingo.Control(["2", "--warn=none"])
    control.add(program)
    control.ground()
    with control.solve(async_=True) as search:
        search.wait(LONGEST)


def _timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
