"""Measure the length of walkthroughs and the size of their pages: `python -m benchmark.walkthroughs SHARED`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import get_args

import deduce
from benchmark.sets import entries, set_names
from deduce.core.trace import Trace
from deduce.narration.html import html
from deduce.narration.markdown import markdown
from deduce.narration.narrator import narrate
from deduce.narration.text import text
from deduce.narration.walkthrough import Detail

MOST_WORDS = 1500
MOST_BYTES = 1_000_000
PAGE_SIDE = 17


def traces(shared: Path, genre: str, side: int) -> Iterator[tuple[str, Trace]]:
    """The solves of a genre's puzzles that are `side` cells square."""
    for name in set_names(shared):
        for entry in entries(shared, name) if name.startswith(genre) else ():
            puzzle = deduce.load(entry.source)
            if puzzle.rows == puzzle.cols == side:
                yield entry.id, deduce.explain(puzzle)


def short_enough(shared: Path) -> bool:
    """A word is whatever stands between spaces, so the terminal's count includes its grids."""
    direct = [trace for _, trace in traces(shared, "kurodoko", 9) if not any(step.cases for step in trace.steps)]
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
    """The page is set for the puzzle with the most steps, those inside what-ifs counted."""
    solves = traces(shared, genre, PAGE_SIDE)
    longest = max(solves, key=lambda solve: sum(1 + step.length for step in solve[1].steps), default=None)
    if not longest:
        return True
    sizes = {detail: len(html(narrate(longest[1], detail)).encode()) for detail in get_args(Detail)}
    print(f"{longest[0]}, HTML:", ", ".join(f"{kind} {size // 1000} kB" for kind, size in sizes.items()), flush=True)
    return max(sizes.values()) < MOST_BYTES


def main(shared: Path) -> int:
    genres = dict.fromkeys(name.partition("-")[0] for name in set_names(shared))
    return int(not all([short_enough(shared), *(small_enough(shared, genre) for genre in genres)]))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
