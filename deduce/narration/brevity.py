"""Ways to say less."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deduce.core.trace import Step, Trace

WORDS = 1280
"""Headings aside, for a shading puzzle of up to `CELLS` cells with no what-if. A larger grid gets more."""
CELLS = 81
_CLUE = re.compile(r"\b([Tt]he) (\d+|(?:white|black) pearl|circle|square|diamond) in (r\d+c\d+)")


class Style(NamedTuple):
    counted: Mapping[int, int]
    """By tier, how many times a technique shows its counting before its gist will do. Other tiers always show it."""
    argued: Mapping[int, int]
    """By tier, how many times a technique that has no gist is argued before its name must do."""
    terse: bool = False
    """Whether techniques are named just once, and only the easy ones stated in general."""


USUAL = Style({1: 1, 2: 2}, {})
_ARGUED: Sequence[Mapping[int, int]] = ({}, {3: 3}, {3: 2}, {3: 2, 4: 3}, {3: 1, 4: 3}, {3: 1, 4: 2}, {3: 1, 4: 1})
STYLES = (
    USUAL,
    *(Style({1: 1, 2: 1, 3: 1}, argued, terse=True) for argued in _ARGUED),
    Style({1: 0, 2: 0, 3: 0}, _ARGUED[-1], terse=True),
)
"""Each is tried only if the one before runs too long."""


def word_limit(trace: Trace) -> int | None:
    """None where an argument cannot be redone from the picture and its name: with candidates, loops or what-ifs."""
    puzzle = trace.puzzle
    if puzzle["loop"] or len(puzzle["layers"]["cell"]) > 2 or any(step.cases for step in trace.steps):
        return None
    return WORDS * max(CELLS, puzzle["rows"] * puzzle["cols"]) // CELLS


def gist(step: Step) -> str:
    """What an argument finds out about its clue, without the counting: a reader who has seen it done can redo that.

    "The 5 in r2c1 is complete: it sees..." is cut at the colon. "The 8 in r1c3 sees... It needs 1 below" keeps its
    subject and its last sentence. Any other argument has no gist.
    """
    if len(step.clues) != 1 or not (subject := _CLUE.match(step.because)):
        return ""
    if cut := re.fullmatch(r"[^.]*\. It( [^.]*)", step.because):
        return subject[0] + cut[1]
    head, colon, _ = step.because.partition(": ")
    return head if colon and "." not in step.because else ""


def familiar(because: str, earlier: str) -> str:
    """Calls "the 8 in r1c3" just "the 8" once it is named, here or in a like sentence before, if it is the only 8."""
    here, before = ({at: kind for _, kind, at in _CLUE.findall(text)} for text in (because, earlier))
    in_play = Counter(here.values())
    named = set(here if here == before else ())
    if len(named) == 2:
        because = re.sub(f"^{_CLUE.pattern} and {_CLUE.pattern}", "The two", because)

    def shortened(found: re.Match[str]) -> str:
        article, kind, at = found.groups()
        is_known = at in named and in_play[kind] == 1
        named.add(at)
        return f"{article} {kind}" if is_known else found[0]

    return _CLUE.sub(shortened, because)
