"""Taking clues away, one by one, for as long as the puzzle can still be solved."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from deduce import catalogue
from deduce.core.lattice import lattice
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Technique
from deduce.engine.position import Position
from deduce.oracle.oracle import Oracle

ANY_MEANS = 5
"""The tier at which only a second solution stops a clue from going."""


def clue_groups(puzzle: Puzzle, random: Random, symmetric: bool, kept: Collection[str] = ()) -> list[set[str]]:
    """The clues that go together, in a random order: each alone, or with its opposite by a half turn."""
    cells = lattice(puzzle.rows, puzzle.cols)
    opposite = dict(zip(cells.names, reversed(cells.names), strict=True)) if symmetric else {}
    pairs = dict.fromkeys(frozenset((name, opposite.get(name, name))) for name in puzzle.clues if name not in kept)
    return [set(pair) for pair in random.sample(list(pairs), len(pairs))]


def without(puzzle: Puzzle, names: Collection[str]) -> Puzzle:
    return replace(puzzle, clues={name: token for name, token in puzzle.clues.items() if name not in names})


def up_to(tier: int) -> list[Technique]:
    return [technique for technique in catalogue.techniques().values() if technique.tier <= tier]


def yields_to(puzzle: Puzzle, techniques: Iterable[Technique]) -> bool:
    position = Position(catalogue.board_of(puzzle), techniques)
    return position.rush() and not position.unsettled()


def is_sound(puzzle: Puzzle, tier: int) -> bool:
    """Whether techniques up to a tier finish a puzzle, which also shows that it has one solution."""
    if tier < ANY_MEANS:
        return yields_to(puzzle, up_to(tier))
    with Oracle(catalogue.board_of(puzzle)) as oracle:
        return len(oracle.solutions()) == 1


def dig(puzzle: Puzzle, groups: Sequence[set[str]], tier: int) -> Iterator[Puzzle]:
    """Ever sparser puzzles. Clues go in handfuls while that works, since most of the first ones can."""
    start, handful = 0, max(1, len(groups) // 4)
    while start < len(groups):
        sparser = without(puzzle, set().union(*groups[start : start + handful]))
        if sparser == puzzle or is_sound(sparser, tier):
            start += handful
            if sparser != puzzle:
                yield (puzzle := sparser)
        elif handful > 1:
            handful //= 2
        else:
            start += 1
