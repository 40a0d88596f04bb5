"""Clauses over a board's variables: the language in which rules speak to the oracle."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from deduce.core.board import Board
from deduce.core.layer import bits, is_single

Clause = list[int]

TRUE = 1
FALSE = -TRUE


class Cnf:
    def __init__(self, board: Board) -> None:
        self.clauses: list[Clause] = [[TRUE]]
        self.guard: Clause = []
        """Added to each clause, so that a clue's rules can be switched off."""
        self.top = TRUE
        self._every = [layer.every for layer in board.layers]
        self._literals: dict[tuple[int, int], int] = {}
        for var, every in enumerate(self._every):
            self._add_variable(var, [1 << bit for bit in bits(every)])

    def _add_variable(self, var: int, values: list[int]) -> None:
        if len(values) == 2:
            literals = [-self.fresh(), self.top]
        else:
            literals = [self.fresh() for _ in values]
            self.add(literals)
            self.at_most(literals, 1)
        self._literals.update(((var, value), literal) for value, literal in zip(values, literals, strict=True))

    def fresh(self) -> int:
        self.top += 1
        return self.top

    def add(self, clause: Iterable[int]) -> None:
        self.clauses.append([*clause, *self.guard])

    def has(self, var: int, mask: int) -> int:
        """The literal for "the variable takes one of these values"."""
        every = self._every[var]
        mask &= every
        if literal := self._literals.get((var, mask)):
            return literal
        if mask in (0, every):
            return TRUE if mask else FALSE
        if is_single(every ^ mask):
            return -self._literals[var, every ^ mask]
        literal = self._literals[var, mask] = self.any_of([self._literals[var, 1 << bit] for bit in bits(mask)])
        return literal

    def any_of(self, literals: Sequence[int]) -> int:
        """A literal equal to their disjunction. A definition constrains nothing, so it needs no guard."""
        if len(literals) < 2:
            return literals[0] if literals else FALSE
        either = self.fresh()
        self.clauses.append([-either, *literals])
        self.clauses.extend([either, -literal] for literal in literals)
        return either

    def all_of(self, literals: Sequence[int]) -> int:
        return -self.any_of([-literal for literal in literals])

    def tally(self, literals: Sequence[int], limit: int) -> list[int]:
        """For k from 0 to `limit`, a literal equal to "at least k of these hold"."""
        at_least = [TRUE] + [FALSE] * limit
        for seen, literal in enumerate(literals, 1):
            for k in range(min(seen, limit), 0, -1):
                before, one_less, now = at_least[k], at_least[k - 1], self.fresh()
                self.clauses += [[now, -before], [now, -one_less, -literal], [-now, before, literal], [-now, one_less]]
                at_least[k] = now
        return at_least

    def at_most(self, literals: Sequence[int], most: int) -> None:
        if most < 0:
            self.add([FALSE])
        elif most >= len(literals):
            return
        elif most <= 1 or len(literals) <= 6:
            for chosen in combinations(literals, most + 1):
                self.add(-literal for literal in chosen)
        else:
            self.add([-self.tally(literals, most + 1)[-1]])

    def exactly(self, literals: Sequence[int], count: int) -> None:
        if len(literals) <= 6 or count > len(literals):
            self.at_most(literals, count)
            self.at_most([-literal for literal in literals], len(literals) - count)
        else:
            at_least = self.tally(literals, count + 1)
            self.add([at_least[count]])
            self.add([-at_least[count + 1]])
