"""Measure and audit edited walkthroughs: `python -m benchmark.walkthroughs SHARED [SET...] [--every N]`."""

import argparse
import sys
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

import deduce
from benchmark.released import released, run
from benchmark.sets import Entry, entries
from deduce import catalogue
from deduce.core.trace import Trace
from deduce.editing.editor import edit
from deduce.editing.publishing import specimen_for
from deduce.formats.toml_file import to_toml
from deduce.narration.html import html
from deduce.narration.markdown import markdown
from deduce.narration.narrator import narrate
from deduce.narration.walkthrough import Passage, Section, Walkthrough, prose
from deduce.oracle.audit import audit_steps
from deduce.oracle.oracle import Oracle
from deduce.teaching.why import why


class Lengths(NamedTuple):
    """Words are whatever stands between spaces in the Markdown, rules and captions included."""

    released: int
    key: int
    brief: int
    why: list[int]
    hard_steps: tuple[int, int]
    time: float
    """Of editing, against solving."""
    page_bytes: int
    faults: int


def measure(entry: Entry, checkout: Path) -> Lengths:
    puzzle = deduce.load(entry.source)
    start = process_time()
    trace = deduce.explain(puzzle)
    solved = process_time()
    edited = edit(puzzle, trace)
    time = (process_time() - solved) / (solved - start)
    key, brief = (narrate(edited, detail, specimen=specimen_for(puzzle)) for detail in ("key", "brief"))
    run(checkout, "explain", "-", "-o", "post.md", given=to_toml(puzzle))
    with Oracle(catalogue.board_of(puzzle)) as oracle:
        faults = sum(1 for _ in audit_steps(oracle, edited.steps))
    return Lengths(
        len((checkout / "post.md").read_text("utf-8").split()),
        _words(key),
        _words(brief),
        [_why(edited, cell) for cell in catalogue.board_of(puzzle).lattice.names if cell not in trace.puzzle["givens"]],
        (_hard(trace), _hard(edited)),
        time,
        len(html(key).encode()),
        faults,
    )


def _words(walkthrough: Walkthrough) -> int:
    return len(markdown(walkthrough, "post").text.split())


def _why(trace: Trace, cell: str) -> int:
    answer, reason, grounds = why(trace, cell)
    premises = Passage(items=tuple(prose(f"{ground.step}: {ground.says}") for ground in grounds))
    return _words(Walkthrough("", "", Section("", (answer, *reason, premises)), (), ()))


def _hard(trace: Trace) -> int:
    return sum(step.tier > 2 for step in trace.steps)


def report(name: str, rows: list[Lengths]) -> str:
    before = sum(row.released for row in rows)
    shares = [
        f"{depth} {sum(getattr(row, depth) for row in rows) / before:.0%} "
        f"(at most {max(getattr(row, depth) / row.released for row in rows):.0%})"
        for depth in ("key", "brief")
    ]
    found, kept = (sum(counts) for counts in zip(*(row.hard_steps for row in rows), strict=True))
    return (
        f"{name}: {', '.join(shares)}, median why {median(n for row in rows for n in row.why):.0f} words, "
        f"hard steps {kept} of {found}, editing {median(row.time for row in rows):.1f}x a solve, "
        f"page up to {max(row.page_bytes for row in rows) // 1000} kB, {sum(row.faults for row in rows)} faults"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("sets", nargs="*", default=["diamonds-rich"])
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--each", action="store_true", help="a line for each puzzle too")
    options, faults = parser.parse_args(), 0
    with released() as checkout:
        for name in options.sets:
            rows = []
            for entry in list(entries(options.shared, name))[:: options.every]:
                rows.append(measure(entry, checkout))
                if options.each:
                    print(report(entry.id, rows[-1:]), flush=True)
            print(report(name, rows), flush=True)
            faults += sum(row.faults for row in rows)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
