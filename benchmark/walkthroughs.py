"""Measure the length of walkthroughs and the size of their pages: `python -m benchmark.walkthroughs SHARED`."""

import sys
from pathlib import Path
from statistics import median
from typing import get_args

import deduce
from benchmark.sets import entries, set_names
from deduce.core.puzzle import Puzzle
from deduce.narration.html import html
from deduce.narration.markdown import markdown
from deduce.narration.narrator import narrate
from deduce.narration.text import text
from deduce.narration.walkthrough import Detail

MOST_WORDS = 1500
MOST_BYTES = 1_000_000
PAGE_CELLS = 17 * 17
MOST_SOLVES = 60


def puzzles(shared: Path, genre: str) -> dict[str, Puzzle]:
    names = [name for name in set_names(shared) if name.startswith(genre)]
    return {entry.id: deduce.load(entry.source) for name in names for entry in entries(shared, name)}


def short_enough(shared: Path) -> bool:
    """A word is whatever stands between spaces, so the terminal's count includes its grids."""
    traces = [deduce.explain(one) for one in puzzles(shared, "kurodoko").values() if one.rows == one.cols == 9]
    direct = [trace for trace in traces if not any(step.cases for step in trace.steps)]
    walkthroughs = list(map(narrate, direct))
    words = {
        "Markdown": [len(markdown(one, "figure").text.split()) for one in walkthroughs],
        "text": [len(text(one).plain.split()) for one in walkthroughs],
    }
    for form, counts in words.items():
        spread = f"least {min(counts)}, median {median(counts):.0f}, most {max(counts)}"
        print(f"{len(direct)} 9x9 Echolocations with no what-if, words of {form}: {spread}", flush=True)
    return max(words["Markdown"]) <= MOST_WORDS


def small_enough(shared: Path, genre: str) -> bool:
    """Of the largest puzzles up to 17x17, the page is set for the one with most steps, inner ones counted."""
    every = puzzles(shared, genre)
    cells = {name: puzzle.rows * puzzle.cols for name, puzzle in every.items()}
    most = max(count for count in cells.values() if count <= PAGE_CELLS)
    largest = [name for name, count in cells.items() if count == most][:MOST_SOLVES]
    solves = ((name, deduce.explain(every[name])) for name in largest)
    name, trace = max(solves, key=lambda solve: sum(1 + step.length for step in solve[1].steps))
    sizes = {detail: len(html(narrate(trace, detail)).encode()) for detail in get_args(Detail)}
    told = ", ".join(f"{detail} {size // 1000} kB" for detail, size in sizes.items())
    print(f"{genre} {every[name].cols}x{every[name].rows} ({name}), HTML: {told}", flush=True)
    return max(sizes.values()) < MOST_BYTES


def main(shared: Path) -> int:
    genres = dict.fromkeys(name.partition("-")[0] for name in set_names(shared))
    return int(not all([short_enough(shared), *(small_enough(shared, genre) for genre in genres)]))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
