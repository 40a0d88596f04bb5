"""Random finished grids, and every clue that could be printed for them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import log2
from random import Random

from deduce import catalogue
from deduce.core.layer import Mark
from deduce.core.puzzle import Puzzle
from deduce.oracle.oracle import Oracle, Solution
from deduce.setting.digging import opposites, printed
from deduce.solving.explaining import answer_of

PATCH = 2
"""A patch that is drawn again reaches this far from its centre."""
REPAIRS = 25


def laid_out(blank: Puzzle, random: Random, symmetric: bool = False) -> Puzzle:
    """A blank grid with the cells that its genre sets aside for clues, if it does."""
    if blank.clues or not (share := catalogue.genre_of(blank).clue_cells):
        return blank
    opposite = opposites(blank)
    cells = random.sample(list(opposite), round(share * len(opposite) / (1 + symmetric)))
    return replace(blank, clues=dict.fromkeys([*cells, *(opposite[cell] for cell in cells if symmetric)], "?"))


class Answers:
    """Answers for a layout. Each grows from a random one by drawing patches again while that makes it richer."""

    def __init__(self, oracle: Oracle, random: Random, marks: Sequence[Mark] = (), symmetric: bool = False) -> None:
        self.oracle, self.board, self.random, self.marks = oracle, oracle.board, random, list(marks)
        self._opposite = opposites(self.board.puzzle) if symmetric else {}
        clues_for = catalogue.genre_of(self.board.puzzle).clues_for
        if not clues_for:
            raise ValueError(f"{self.board.puzzle.genre} cannot say which clues fit an answer")
        self._clues_for: Callable[..., dict[str, str]] = clues_for

    def fully_clued(self) -> Puzzle | None:
        """A puzzle with every possible clue and one solution, if this try finds one."""
        self.oracle.shuffle(self.random)
        if not (answer := self.oracle.solve(marks=self.marks)):
            return None
        for var in self._centres():
            answer = self._richer(answer, var)
        for _ in range(REPAIRS):
            puzzle = self._clued(answer)
            board = catalogue.board_of(puzzle)
            values = answer_of(self.board, answer)
            with Oracle(board) as oracle:
                found = oracle.solutions()
            if len(found) < 2:
                return puzzle if found else None
            # Draw the grid again wherever the clues leave it in doubt.
            for other in found:
                doubtful = [name for name, value in answer_of(board, other).items() if values.get(name, value) != value]
                for name in self.random.sample(doubtful, min(len(doubtful), 6)):
                    answer = self._richer(answer, self.board.index[name], slack=2)
        return None

    def _centres(self) -> Iterator[int]:
        count = len(self.board.names)
        yield from self.random.sample(range(count), count // 2)

    def _richer(self, answer: Solution, centre: int, slack: int = 0) -> Solution:
        places, (row, col) = self.board.places, self.board.places[centre]
        outside = [
            (var, mask)
            for var, mask in enumerate(answer)
            if max(abs(places[var][0] - row), abs(places[var][1] - col)) > PATCH
        ]
        self.oracle.shuffle(self.random)
        other = self.oracle.solve(marks=[*self.marks, *outside]) or answer
        return other if other != answer and self._richness(other) + slack >= self._richness(answer) else answer

    def _richness(self, answer: Solution) -> float:
        """Setters like much to draw, many clues to choose from, and variety among them."""
        drawn = sum(not mask & layer.unmarked for layer, mask in zip(self.board.layers, answer, strict=True))
        tokens = Counter(self._clued(answer).clues.values())
        clues = tokens.total()
        return drawn + clues + sum(count * log2(clues / count) for count in tokens.values())

    def _clued(self, answer: Solution) -> Puzzle:
        layout = self.board.puzzle
        clues = self._clues_for(layout, answer_of(self.board, answer), self.random)
        paired = {name: token for name, token in clues.items() if self._opposite.get(name, name) in clues}
        return replace(layout, clues={**layout.clues, **paired, **printed(layout)})
