"""CPU time of the slowest solves against the released code: `python -m benchmark.speed SHARED`.

It times all the loop puzzles with the released code first, to find the slowest. That takes some minutes.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmark.released import released
from benchmark.sets import entries

HERE = Path(__file__).parent.parent
LOOPS = ("slitherlink-janko", "slitherlink-rated", "masyu-janko", "masyu-rated")
MOST_CELLS = 340
SLOWEST = 0.05
TIMER = """
import gc, json, sys, time, deduce
gc.set_threshold(200_000)
deduce.explain(deduce.load("kurodoko/7/5/h8j4h68q74h4j8h"))
for puzzle in map(deduce.load, json.load(sys.stdin)):
    start = time.process_time()
    steps = deduce.explain(puzzle).steps if puzzle.rows * puzzle.cols <= int(sys.argv[1]) else None
    print(json.dumps(steps and [time.process_time() - start, [step.length for step in steps if step.cases]]))
"""
SECOND_HINT = """
import dataclasses, json, sys, time, deduce
spent = 0
for puzzle in map(deduce.load, json.load(sys.stdin)):
    marks = {at: frozenset(values) for at, values in deduce.hint(puzzle).step.conclusions}
    start = time.process_time()
    deduce.hint(dataclasses.replace(puzzle, marks=marks))
    spent += time.process_time() - start
print(spent)
"""


class Timing(NamedTuple):
    seconds: float
    what_ifs: list[int]
    """Their lengths."""


def timed(checkout: Path, sources: list[str]) -> dict[str, Timing]:
    command = [sys.executable, "-c", TIMER, str(MOST_CELLS)]
    done = subprocess.run(command, cwd=checkout, input=json.dumps(sources), capture_output=True, text=True, check=True)
    rows = zip(sources, map(json.loads, done.stdout.splitlines()), strict=True)
    return {source: Timing(*row) for source, row in rows if row}


def compare(name: str, sources: list[str], checkout: Path) -> None:
    """Timed in turns, so that a change in the machine's load falls on both."""
    pairs = [[timed(home, [source])[source] for home in (checkout, HERE)] for source in sources]
    before, now = zip(*pairs, strict=True)
    ratio = sum(one.seconds for one in now) / sum(one.seconds for one in before)
    lengths = [[length for one in side for length in one.what_ifs] for side in (before, now)]
    longer = sum(max(new.what_ifs, default=0) > max(old.what_ifs, default=0) for old, new in pairs)
    told = " to ".join(f"{len(side)} (mean {sum(side) / len(side):.1f}, longest {max(side)})" for side in lengths)
    print(f"{name}, {len(pairs)} puzzles: {ratio:.2f}x; what-ifs {told}; the longest grew in {longer}", flush=True)


def second_hints(name: str, sources: list[str], checkout: Path) -> None:
    command, given = [sys.executable, "-c", SECOND_HINT], json.dumps(sources)
    before, now = (
        float(subprocess.check_output(command, cwd=home, input=given, text=True)) for home in (checkout, HERE)
    )
    print(f"A second hint, {name}, {len(sources)} puzzles: {now / before:.2f}x", flush=True)


def main(shared: Path) -> None:
    with released() as checkout:
        for name in ("kurodoko-book", "diamonds-rich"):
            second_hints(name, [entry.source for entry in entries(shared, name)], checkout)
        compare("Lean Three of Diamonds", [entry.source for entry in entries(shared, "diamonds-lean")], checkout)
        loops = timed(checkout, [entry.source for name in LOOPS for entry in entries(shared, name)])
        slowest = sorted(loops, key=loops.__getitem__, reverse=True)[: round(SLOWEST * len(loops))]
        compare("The slowest Slitherlink and Masyu", slowest, checkout)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
