"""Clues outside the grid, whose letters spell the sum of the first group of unshaded cells."""

import re

from deduce.core.board import Board
from deduce.core.cnf import FALSE, TRUE, Cnf
from deduce.core.deduction import Reason, Site, Why
from deduce.core.grid import Grid
from deduce.core.layer import ANY, PENCIL, bits
from deduce.core.rule import Rule
from deduce.core.trace import Witness
from deduce.rules.digits import DIGITS, lowest
from deduce.rules.shading import SHADED

LARGEST_SUM = sum(bits(DIGITS))


def sum_token(token: str) -> str:
    """A token reader for the clues outside the grid."""
    if not re.fullmatch("[A-J]{1,2}", token):
        raise ValueError("one or two of the letters A to J")
    return token


class FirstSum(Rule):
    statement = (
        "One or two letters outside the grid spell a number, with no leading 0. "
        "It is the sum of the first unbroken group of unshaded cells seen from that side."
    )

    def __init__(self, board: Board, side: str, number: int, word: str) -> None:
        across = side in ("left", "right")
        line = board.lattice.row(number - 1) if across else board.lattice.column(number - 1)
        self.cells = tuple(line if side in ("left", "top") else reversed(line))
        """Nearest first."""
        self.word = word
        self.letters = tuple(board.index[letter] for letter in word)
        self.clues = (f"{side}{number}",)
        self.line = f"{'row' if across else 'column'} {number}"
        where = {"top": "above", "bottom": "below"}.get(side, f"{side} of")
        self.label = f"the {word} {where} {self.line}"
        self.place = board.places[self.cells[min(1, len(line) - 1)]]

    def site(self, values: int = ANY) -> Site:
        return Site(self, self.place, [(var, values) for var in (*self.cells, *self.letters)])

    def checks(self) -> list[Site]:
        return [self.site(PENCIL)]

    def breach(self, grid: Grid, subject: "FirstSum") -> Why | None:
        masks = grid.masks
        if (group := self._finished_group(grid)) is None:
            return None
        if not group:
            because = f"{self.label} [has|would have] no unshaded cell to add up"
            return lambda: Reason(because, self.clues, self.cells)
        total = str(sum(lowest(masks[cell]) for cell in group))
        if len(total) == len(self.word) and len(set(total)) == len(set(self.word)):
            wrong = [(var, 1 << int(figure)) for var, figure in zip(self.letters, total, strict=True)]
            wrong = [(var, ~value) for var, value in wrong if not masks[var] & value][:1]
            if not wrong:
                return None
        else:
            wrong = []
        because = f"the first group for {self.label} [adds|would add] up to {total}, which {self.word} cannot spell"
        premises = self.cells[: self.cells.index(group[-1]) + 2]
        return lambda: Reason(because, self.clues, [*premises, *wrong], area(grid, group))

    def _finished_group(self, grid: Grid) -> list[int] | None:
        """The first group, once its digits are placed and its ends are known."""
        masks, group = grid.masks, []
        for cell in self.cells:
            if masks[cell] >= PENCIL:
                return None
            if masks[cell] != SHADED:
                group.append(cell)
            elif group:
                break
        return group

    def encode(self, cnf: Cnf) -> None:
        """Walk in from the edge with a running total, which must spell the clue where the group ends."""
        ends_on = {total: cnf.fresh() for total in range(1, LARGEST_SUM + 1)}
        running = {0: TRUE}
        for cell in self.cells:
            after = {total: cnf.fresh() for total in range(min(max(running) + 9, LARGEST_SUM) + 1)}
            for total, so_far in running.items():
                cnf.add([-so_far, -cnf.has(cell, SHADED), ends_on[total] if total else after[0]])
                for digit in bits(DIGITS):
                    cnf.add([-so_far, -cnf.has(cell, 1 << digit), after.get(total + digit, FALSE)])
            running = after
        for total, so_far in running.items():
            cnf.add([-so_far, ends_on.get(total, FALSE)])
        for total, ends in ends_on.items():
            if len(str(total)) != len(self.letters):
                cnf.add([-ends])
            for letter, figure in zip(self.letters, str(total), strict=False):
                cnf.add([-ends, cnf.has(letter, 1 << int(figure))])


def area(grid: Grid, cells: "list[int] | tuple[int, ...]") -> Witness:
    return {"area": [grid.names[cell] for cell in cells]}


def outside_sums(board: Board) -> list[FirstSum]:
    """A rule for each clue outside the grid."""
    places = (
        (re.fullmatch("(top|bottom|left|right)([0-9]+)", name), word) for name, word in board.puzzle.clues.items()
    )
    return [FirstSum(board, place[1], int(place[2]), word) for place, word in places if place]


def each_sum(board: Board) -> list[Site]:
    return [clue.site() for clue in board.rules_of(FirstSum)]
