"""Time and memory at ten times the usual number of cells: `python -m benchmark.limits SHARED [GENRE...]`.

Each genre's largest real puzzle up to that size is explained in a process of its own. So is a grid of that size tiled
with the genre's sample, with a tenth of the clues (sparse) and with none (empty).
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import deduce
from benchmark.sets import entries, set_names
from deduce import catalogue
from deduce.core.lattice import cell_name, lattice, place_of
from deduce.core.puzzle import Puzzle
from deduce.formats.toml_file import to_toml
from deduce.puzzles import library

SIDES = {"sudoku": 25, "diamonds": 24}
SIDE = 32
SPARSE = 0.1
ENDINGS = {0: "solved", 1: "a verdict", 2: "refused", 3: "unfinished"}


def cases(shared: Path, genre: str) -> Iterator[tuple[str, Puzzle]]:
    side = SIDES.get(genre, SIDE)
    sample = next(one for name, one in library.examples().items() if one.genre == genre and name.endswith("sample"))
    random, places = Random(0), lattice(side, side).places
    tiles = {cell_name(row, col): cell_name(row % sample.rows, col % sample.cols) for row, col in places}
    clues = {name: sample.clues[at] for name, at in tiles.items() if at in sample.clues and place_of(at)}
    rooms = tuple(row // 4 * side // 4 + col // 4 for row, col in places) if sample.regions else ()
    empty = replace(sample, rows=side, cols=side, clues={}, regions=rooms, marks={})
    if rooms:  # One number at most in a room.
        clues = {name: "2" for name in clues if not any(at % 4 for at in place_of(name) or ())}
    yield "empty", empty
    yield "sparse", replace(empty, clues={name: token for name, token in clues.items() if random.random() < SPARSE})
    names = [name for name in set_names(shared) if name in (f"{genre}-janko", f"{genre}-timed", f"{genre}-rich")]
    real = [deduce.load(entry.source) for name in names for entry in entries(shared, name)]
    if real := [one for one in real if one.rows * one.cols <= 1.4 * SIDE**2]:
        yield "real", max(real, key=lambda one: one.rows * one.cols)


def measured(puzzle: Puzzle) -> str:
    command = [sys.executable, "-m", "deduce", "explain", "-", "--format", "json"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert process.stdin
    with process.stdin:
        process.stdin.write(to_toml(puzzle).encode())
    _, status, used = os.wait4(process.pid, 0)
    ending = ENDINGS.get(os.waitstatus_to_exitcode(status), "killed")
    return f"{puzzle.cols}x{puzzle.rows}, {ending}, {used.ru_utime + used.ru_stime:.0f} s, {used.ru_maxrss // 1024} MB"


def main(shared: Path, genres: list[str]) -> None:
    for genre in genres or catalogue.genres():
        for kind, puzzle in cases(shared, genre):
            print(f"{genre}, {kind}: {measured(puzzle)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
