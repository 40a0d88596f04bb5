"""From the rounds of a solve to a score, by a few weights fitted to human ratings."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import log2
from typing import NamedTuple

from deduce.grading.rounds import Round

LEVELS = range(1, 6)
BORROWED = "other"
"""The weights for genres that have too few ratings of their own."""


class Measures(NamedTuple):
    hardest: int
    """The highest tier that the solve cannot avoid."""
    effort: float
    """The cost of all the rounds, where one at tier 1 costs 1."""
    narrowness: float
    """The mean over the rounds of one over the number of open moves: 1 if there is never a choice."""
    cells: int

    def terms(self) -> dict[str, float]:
        """What the weights multiply."""
        return {
            "base": 1,
            "hardest": self.hardest,
            "effort": log2(1 + self.effort),
            "narrowness": self.narrowness,
            "area": log2(self.cells),
        }


def cost(round_: Round) -> float:
    """Each tier costs twice the one below, and a what-if costs more for each of its steps."""
    return float(2 ** (min(round_.tier, 4) - 1) + round_.chain)


def measure(rounds: Sequence[Round], cells: int) -> Measures:
    return Measures(
        hardest=max((round_.tier for round_ in rounds), default=1),
        effort=sum(map(cost, rounds)),
        narrowness=sum(1 / round_.open for round_ in rounds) / max(1, len(rounds)),
        cells=cells,
    )


@cache
def weights() -> dict[str, dict[str, float]]:
    """By genre. `python -m benchmark.calibrate` writes them."""
    fitted: dict[str, dict[str, float]] = json.loads((files(__package__) / "weights.json").read_bytes())
    return fitted


def score(measures: Measures, scale: str) -> float:
    return round(max(0.0, sum(weights()[scale][name] * term for name, term in measures.terms().items())), 3)


def level(score: float) -> int:
    return min(max(round(score), LEVELS[0]), LEVELS[-1])
