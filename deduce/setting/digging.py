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
DEAR_TIER = 4
"""Its techniques take longer to get stuck than the oracle takes to find a second solution."""


def opposites(puzzle: Puzzle) -> dict[str, str]:
    """Where a half turn takes each cell."""
    names = lattice(puzzle.rows, puzzle.cols).names
    return dict(zip(names, reversed(names), strict=True))


def clue_groups(puzzle: Puzzle, random: Random, symmetric: bool, kept: Collection[str] = ()) -> list[set[str]]:
    """The clues that go together, in a random order: each alone, or with its opposite by a half turn."""
    opposite = opposites(puzzle) if symmetric else {}
    pairs = dict.fromkeys(frozenset((name, opposite.get(name, name))) for name in puzzle.clues if name not in kept)
    return [set(pair) for pair in random.sample(list(pairs), len(pairs))]


def printed(puzzle: Puzzle) -> dict[str, str]:
    """Its clues, but for the "?" that only keep a cell for one."""
    is_laid_out = catalogue.genre_of(puzzle).clue_cells
    return {name: token for name, token in puzzle.clues.items() if not (is_laid_out and token == "?")}


def without(puzzle: Puzzle, names: Collection[str]) -> Puzzle:
    if catalogue.genre_of(puzzle).clue_cells:
        return replace(puzzle, clues={**puzzle.clues, **dict.fromkeys(names, "?")})
    return replace(puzzle, clues={name: token for name, token in puzzle.clues.items() if name not in names})


def up_to(tier: int) -> list[Technique]:
    easy = [technique for technique in catalogue.techniques().values() if technique.tier <= tier]
    return [replace(each, harder=None) if each.harder and each.tier == tier else each for each in easy]


def yields_to(puzzle: Puzzle, techniques: Iterable[Technique]) -> bool:
    position = Position(catalogue.board_of(puzzle), techniques)
    return position.rush() and not position.unsettled()


def _is_sound(puzzle: Puzzle, tier: int, also: Sequence[Technique]) -> bool:
    """Whether techniques up to a tier finish a puzzle, which also shows that it has one solution."""
    if tier >= DEAR_TIER:
        with Oracle(catalogue.board_of(puzzle)) as oracle:
            if len(oracle.solutions()) != 1:
                return False
    return tier >= ANY_MEANS or yields_to(puzzle, dict.fromkeys([*up_to(tier), *also]))


def dig(puzzle: Puzzle, groups: Sequence[set[str]], tier: int, also: Sequence[Technique] = ()) -> Iterator[Puzzle]:
    """Ever sparser puzzles that yield to the techniques up to a tier and those in `also`.

    Clues go in handfuls while that works, since most of the first ones can.
    """
    start, handful = 0, max(1, len(groups) // 4)
    while start < len(groups):
        sparser = without(puzzle, set().union(*groups[start : start + handful]))
        if sparser == puzzle or _is_sound(sparser, tier, also):
            start += handful
            if sparser != puzzle:
                yield (puzzle := sparser)
        elif handful > 1:
            handful //= 2
        else:
            start += 1
