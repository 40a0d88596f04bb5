"""What grading costs."""

import argparse
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import deduce
from benchmark.sets import entries
from benchmark.timing import seconds

SETS = ("kurodoko-janko", "slitherlink-janko", "masyu-janko", "country-janko", "hitori-janko", "sudoku-timed")
SAMPLE, MOST_CELLS = 30, 400

PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10))
"""


def sample(shared: Path, name: str) -> list[deduce.Puzzle]:
    puzzles = [deduce.load(entry.source) for entry in entries(shared, name)]
    puzzles = [puzzle for puzzle in puzzles if puzzle.rows * puzzle.cols <= MOST_CELLS]
    return puzzles[:: max(1, len(puzzles) // SAMPLE)]


def cost(shared: Path) -> Iterator[str]:
    """Grading against an explained solve, in CPU time."""
    for name in SETS:
        puzzles = sample(shared, name)
        deduce.explain(puzzles[0])  # Imports are no part of a solve's time.
        explained, graded = (
            [seconds(partial(job, puzzle)) for puzzle in puzzles] for job in (deduce.explain, deduce.grade)
        )
        ratios = f"median {median(graded) / median(explained):.2f}x, total {sum(graded) / sum(explained):.2f}x"
        yield f"{name}, {len(puzzles)} puzzles: {ratios}"


def batch(links: list[str], lines: int, jobs: int) -> int:
    """Run the command on a file of links, and give the peak memory of its largest process in MB."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "links.txt")
        path.write_text("\n".join(islice(cycle(links), lines)), "utf-8")
        command = [sys.executable, "-m", "deduce", "grade", str(path), "--format", "jsonl", "--jobs", str(jobs)]
        return int(subprocess.check_output([sys.executable, "-c", PEAK, *command]))


def jobs(shared: Path) -> Iterator[str]:
    """A batch on two processes against one, by the clock. It needs two idle cores."""
    links = [entry.source for entry in entries(shared, "kurodoko-janko")]
    one, two = (seconds(partial(batch, links, 1000, count), time.perf_counter) for count in (1, 2))
    yield f"1,000 lines: {one:.1f} s with --jobs 1, {two:.1f} s with --jobs 2, {one / two:.2f}x"


def memory(shared: Path) -> Iterator[str]:
    """The largest process of a batch with --jobs 2."""
    links = [entry.source for entry in entries(shared, "kurodoko-book") if "/9/9/" in entry.source]
    for lines in (1_000, 10_000):
        yield f"{lines:,} lines: {batch(links, lines, 2)} MB"


PARTS = {part.__name__: part for part in (cost, jobs, memory)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmark.grading", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    for part in map(PARTS.__getitem__, options.only):
        print(part.__doc__, flush=True)
        for line in part(options.shared):
            print(f"  {line}", flush=True)
