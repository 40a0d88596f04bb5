"""Fit the grade's weights to human ratings, and print how well they order each set."""

import argparse
import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from math import log2
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import lsq_linear
from scipy.stats import rankdata

import deduce
from benchmark.sets import Entry, entries
from deduce.cli.workers import cores
from deduce.core.genre import Weights
from deduce.grading import scale
from deduce.grading.grade import solve_in_rounds

OTHER = "other"

FITTED: dict[str, Callable[[float], float]] = {
    "kurodoko-book": lambda label: 1.3 * label,
    "slitherlink-rated": float,
    "masyu-rated": float,
    "sudoku-timed": lambda seconds: 2 + 1.5 * log2(seconds / 340),
}
"""Each set's labels as levels. A book's "hard" is nearly 4; Sudoku's median time is 2."""
LENDERS = ("kurodoko", "slitherlink", "masyu")
"""Other genres get the mean of these genres' weights. The timed Sudokus are too much alike to lend theirs."""
UNSEEN = ("kurodoko-rated", "country-rated", "hitori-rated")
"""Too small to fit, so they test weights that never saw them."""

PRIOR = {"effort": 0.25, "hard steps": 0.3, "depth": 0.1, "area": 0.7}
"""Our judgement. It settles what a set cannot, such as the weight of area when all its grids are 9x9."""
PRIOR_STRENGTH = 25
FOLDS, REPEATS, RESAMPLES = 10, 10, 2000
BUDGET = 1_500_000

PROJECT = Path(__file__).parent.parent
TABLES = re.compile(r"(?<=<!-- calibration -->\n).*(?=<!-- end -->)", re.DOTALL)


class Rated(NamedTuple):
    measures: scale.Measures
    level: float
    size: int
    """The yardstick: area, or for Sudoku the number of blanks."""


def measured(entry: Entry) -> tuple[str, scale.Measures, int]:
    puzzle = deduce.load(entry.source)
    _, status, rounds = solve_in_rounds(puzzle, BUDGET)
    cells = puzzle.rows * puzzle.cols
    return status, scale.measure(rounds, cells), cells - len(puzzle.clues) * (puzzle.genre == "sudoku")


def rated(shared: Path, name: str) -> list[Rated]:
    puzzles, found = entries(shared, name), []
    with ProcessPoolExecutor(cores()) as pool:
        for entry, (status, measures, size) in zip(puzzles, pool.map(measured, puzzles), strict=True):
            if status == "solved":
                found.append(Rated(measures, FITTED.get(name, float)(entry.label or 0), size))
            else:
                print(f"{name}: left out {entry.id} ({status})", flush=True)
    return found


def fit(puzzles: Sequence[Rated]) -> Weights:
    """Least squares drawn towards the prior and never below half of it, then stretched to the ratings' spread."""
    terms = np.array([[terms[name] for name in PRIOR] for terms in (puzzle.measures.terms() for puzzle in puzzles)])
    levels = np.array([puzzle.level for puzzle in puzzles])
    pull = np.sqrt(PRIOR_STRENGTH) * np.eye(len(PRIOR))
    prior = np.array(list(PRIOR.values()))
    weights = lsq_linear(
        np.vstack([terms - terms.mean(axis=0), pull]),
        np.concatenate([levels - levels.mean(), pull @ prior]),
        bounds=(prior / 2, np.inf),
        method="bvls",
    ).x
    weights *= levels.std() / (terms @ weights).std()
    base = levels.mean() - (terms @ weights).mean()
    return Weights(*np.round([base, *weights], 3).tolist())


def cross_validated(puzzles: Sequence[Rated]) -> np.ndarray:
    """For each of several shuffles, every puzzle's score by weights that were fitted without it."""
    scores = np.zeros((REPEATS, len(puzzles)))
    for repeat in range(REPEATS):
        folds = np.random.default_rng(repeat).permutation(len(puzzles)) % FOLDS
        weights = [
            fit([puzzle for puzzle, its in zip(puzzles, folds, strict=True) if its != fold]) for fold in range(FOLDS)
        ]
        scores[repeat] = [
            scale.score(puzzle.measures, weights[its]) for puzzle, its in zip(puzzles, folds, strict=True)
        ]
    return scores


def spearman(scores: np.ndarray, levels: np.ndarray) -> float:
    """The mean over the rows of scores. Where all are alike there is no order, which counts as 0."""
    if not (np.ptp(scores, axis=1).all() and np.ptp(levels)):
        return 0.0
    return float(np.corrcoef(rankdata(levels), rankdata(scores, axis=1))[0, 1:].mean())


def with_interval(scores: np.ndarray, levels: np.ndarray) -> str:
    resamples = np.random.default_rng(0).integers(len(levels), size=(RESAMPLES, len(levels)))
    low, high = np.percentile([spearman(scores[:, chosen], levels[chosen]) for chosen in resamples], (2.5, 97.5))
    return f"{spearman(scores, levels):.2f} ({low:.2f} to {high:.2f})"


def fit_all(sets: dict[str, list[Rated]]) -> dict[str, Weights]:
    weights = {name.partition("-")[0]: fit(sets[name]) for name in FITTED}
    return weights | {OTHER: Weights(*np.mean([weights[genre] for genre in LENDERS], axis=0).round(3).tolist())}


def agreement(sets: dict[str, list[Rated]], weights: dict[str, Weights]) -> Iterator[Sequence[object]]:
    yield "set", "puzzles", "Spearman (95% interval)", "area alone (Sudoku: blanks)", "puzzles at levels 1 to 5"
    for name, puzzles in sets.items():
        own = weights.get(name.partition("-")[0], weights[OTHER])
        scores = [scale.score(puzzle.measures, own) for puzzle in puzzles]
        levels, spread = np.array([puzzle.level for puzzle in puzzles]), Counter(map(scale.level, scores))
        yield (
            f"`{name}`" + ", not fitted" * (name in UNSEEN),
            len(puzzles),
            with_interval(cross_validated(puzzles) if name in FITTED else np.array([scores]), levels),
            with_interval(np.array([[puzzle.size for puzzle in puzzles]]), levels),
            ", ".join(str(spread[level]) for level in scale.LEVELS),
        )


def table(head: Sequence[object], *rows: Sequence[object]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (head, ["---"] * len(head), *rows))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark.calibrate", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/")
    parser.add_argument(
        "--write", action="store_true", help="replace the genres' weights and the tables in docs/grading.md"
    )
    options = parser.parse_args()
    sets = {name: rated(options.shared, name) for name in (*FITTED, *UNSEEN)}
    weights = fit_all(sets)
    by_genre = [(genre, *(f"{weight:.2f}" for weight in own)) for genre, own in weights.items()]
    tables = table(*agreement(sets, weights)) + "\n" + table(("genre", "base", *PRIOR), *by_genre)
    print(tables, end="")
    if options.write:
        for genre, own in weights.items():
            home = Path(inspect.getfile(scale if genre == OTHER else import_module(f"deduce.genres.{genre}")))
            home.write_text(re.sub(r"Weights\(base=.*\)", repr(own), home.read_text("utf-8")), "utf-8")
        page = PROJECT / "docs/grading.md"
        page.write_text(TABLES.sub(tables, page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
