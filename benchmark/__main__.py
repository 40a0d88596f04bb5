"""Solve the shared puzzle sets and print each one's figures."""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median

import deduce
from benchmark.baseline import baseline_seconds
from benchmark.measuring import Result, measure
from benchmark.report import figures
from benchmark.sets import Entry, entries, set_names

PEAK = """
import re, sys, deduce
deduce.explain(deduce.load(sys.stdin.read())).to_dict()
print(int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1024)
"""
"""Linux only. `ru_maxrss` would not do, since a child starts with its parent's."""


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmark", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/, diamonds/ and baseline/")
    parser.add_argument("--sets", nargs="+", help="such as masyu-janko; join sets with + to measure them as one")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    parser.add_argument("--min-cells", type=int, default=0)
    parser.add_argument("--max-cells", type=int, default=10**4)
    parser.add_argument("--audit", action="store_true", help="audit every step")
    parser.add_argument("--memory", action="store_true", help="measure the peak memory of the slowest puzzle")
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument("--each", action="store_true", help="print a line for each puzzle")
    return parser.parse_args()


def chosen(options: argparse.Namespace, names: str) -> list[Entry]:
    def fits(entry: Entry) -> bool:
        puzzle = deduce.load(entry.source)
        return bool(options.min_cells <= puzzle.rows * puzzle.cols <= options.max_cells)

    return [entry for name in names.split("+") for entry in entries(options.shared, name) if fits(entry)][
        :: options.every
    ]


def run(options: argparse.Namespace, names: str) -> None:
    if not (puzzles := chosen(options, names)):
        return
    print(names, flush=True)
    import networkx  # noqa: F401 - Imports are no part of a solve's time.

    results: list[Result] = []
    for entry in puzzles:
        results.append(result := measure(options.shared, entry, options.audit, not options.no_baseline))
        if options.each:
            print(f"  {result.id} {result.status} {result.seconds:.2f} s, what-ifs {result.what_ifs}", flush=True)
        for fault in result.faults[:3]:
            print(f"  {result.id}: {fault.step.technique}: {fault.problem}: {fault.step.text}")
    rows = list(figures(results, options.audit))
    slowest, entry = max(zip((result.seconds for result in results), puzzles, strict=True))
    if names.startswith("diamonds") and not options.no_baseline:
        rows.append(
            ("slowest puzzle", f"{slowest / kurodoko_median(options.shared):.0f}x the Kurodoko baseline's median")
        )
    if options.memory:
        peak = subprocess.check_output([sys.executable, "-c", PEAK], input=entry.source, text=True)
        rows.append(("peak memory", f"{peak.strip()} MB, on {entry.id}"))
    print("".join(f"  {label:34} {figure}\n" for label, figure in rows), flush=True)


def kurodoko_median(shared: Path) -> float:
    puzzles = [deduce.load(entry.source) for entry in entries(shared, "kurodoko-janko")[::3]]
    return median(baseline_seconds(shared, puzzle) or 0.0 for puzzle in puzzles)


if __name__ == "__main__":
    options = arguments()
    for names in options.sets or set_names(options.shared):
        run(options, names)
