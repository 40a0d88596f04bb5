"""From the rounds of a solve to a score, by a few weights fitted to human ratings."""

from collections.abc import Sequence
from math import log2, sqrt
from operator import mul
from typing import NamedTuple

from deduce.core.genre import Weights
from deduce.grading.rounds import Round

LEVELS = range(1, 6)
BORROWED = Weights(base=1.568, effort=0.319, hard_steps=0.24, depth=0.179, area=0.915)
"""The weights for genres that have too few ratings of their own."""
HARD = 4
"""The tier from which a step counts as hard."""
SMALL, LARGE = 9 * 9, 17 * 17
"""Few rated puzzles lie outside these areas, so there size makes no further difference."""


class Measures(NamedTuple):
    hardest: int
    """The highest tier that the solve cannot avoid."""
    effort: float
    """The cost of all the rounds."""
    hard_effort: float
    narrowness: float
    """The mean of one over the number of open moves, weighted by how much is left to do: 1 if there is no choice."""
    depth: float
    """How many rounds the average mark has to wait."""
    cells: int

    def terms(self) -> dict[str, float]:
        """What the weights multiply, in their order. Each rises by 1 when its measure doubles."""
        area = max(self.cells, SMALL)
        return {
            "base": 1,
            "effort": log2((1 + self.effort) / area),
            "hard steps": log2(1 + self.hard_effort / area),
            "depth": log2((1 + self.depth) / sqrt(area)),
            "area": log2(min(area, LARGE) / SMALL),
        }


def measure(rounds: Sequence[Round], cells: int) -> Measures:
    waits = sum(round_.left for round_ in rounds)
    return Measures(
        hardest=max((round_.tier for round_ in rounds), default=1),
        effort=sum(round_.effort for round_ in rounds),
        hard_effort=sum(round_.effort for round_ in rounds if round_.tier >= HARD),
        narrowness=sum(round_.left / round_.open / waits for round_ in rounds),
        depth=waits / rounds[0].left if rounds else 0,
        cells=cells,
    )


def score(measures: Measures, weights: Weights) -> float:
    return round(max(0.0, sum(map(mul, weights, measures.terms().values()))), 3)


def level(score: float) -> int:
    return min(max(int(score + 0.5), LEVELS[0]), LEVELS[-1])
