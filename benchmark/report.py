"""A set's figures, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from benchmark.measuring import Result
from deduce.oracle.audit import UNDECIDED

SHORT = 8


def figures(results: Sequence[Result], audited: bool) -> Iterator[tuple[str, str]]:
    solved = [result for result in results if result.status == "solved"]
    lengths = [length for result in results for length in result.what_ifs]

    def share(count: int) -> str:
        return f"{count} of {len(results)} ({count / len(results):.1%})"

    yield "solved", share(len(solved))
    if others := [f"{result.id} {result.status}" for result in results if result.status != "solved"]:
        yield "not solved", ", ".join(others)
    yield "wrong answers", str(sum(result.wrong for result in results))
    yield "by direct steps only", share(sum(not result.what_ifs and not result.lookaheads for result in solved))
    yield "with lookahead, no what-if", share(sum(result.lookaheads > 0 and not result.what_ifs for result in solved))
    yield "with what-ifs", share(sum(bool(result.what_ifs) for result in solved))
    yield f"longest what-if at most {SHORT}", share(sum(max(result.what_ifs, default=0) <= SHORT for result in solved))
    if lengths:
        yield "what-ifs", f"{len(lengths)}, or {len(lengths) / sum(result.cells for result in results):.3f} a cell"
        yield "what-if length", f"median {median(lengths):g}, longest {max(lengths)}"
        yield "nested what-ifs", str(sum(result.nested for result in results))
    yield "most clues in a named step", str(max(result.most_clues for result in results))
    if audited:
        found = [fault for result in results for fault in result.faults]
        for label, is_open in (("audit faults", False), ("steps too hard to audit", True)):
            yield label, str(dict(Counter(f.step.technique for f in found if (f.problem == UNDECIDED) == is_open)) or 0)
    if wanders := [result.wander for result in results if result.wander]:
        yield "pillar to pillar distance", f"median {median(wanders):.2f}x that of the published order"
    yield from _speed(results)


def _speed(results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    seconds = [result.seconds for result in results]
    yield (
        "CPU time",
        f"median {median(seconds) * 1000:.0f} ms, longest {max(seconds):.1f} s, total {sum(seconds):.1f} s",
    )
    if baseline := [result.baseline for result in results if result.baseline]:
        ratios = f"median {median(seconds) / median(baseline):.2f}x, total {sum(seconds) / sum(baseline):.2f}x"
        yield "against the baseline", f"{ratios} (its median is {median(baseline) * 1000:.1f} ms)"
    most = max(result.cells for result in results)
    small, large = ([result for result in results if result.cells == cells] for cells in (100, most))
    if small and most > 100:
        time = median(r.seconds / most for r in large) / median(r.seconds / 100 for r in small)
        size = median(r.trace_bytes / most for r in large) / median(r.trace_bytes / 100 for r in small)
        yield f"per cell, {most} against 100 cells", f"time {time:.2f}x, trace size {size:.2f}x"
