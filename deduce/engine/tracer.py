"""Writing moves down as steps, each with the clues and premises that prove it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from deduce.core.deduction import Premise
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.phrase import Argument, Phrase
from deduce.core.trace import Fact, Step
from deduce.core.wording import Vocabulary, capitalised, place_in
from deduce.engine.position import Move

WOULD_BE = ("would be", "would be")

_phrased = lru_cache(4096)(Phrase.of)
"""Gists recur, and so do the steps of what-ifs."""


class Proof(NamedTuple):
    """A step, with its marks and premises still as masks."""

    step: Step
    marks: list[Mark]
    premises: Mapping[int, int]


class Tracer:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        layers = dict.fromkeys(grid.board.layers)
        self.layers = {layer.kind: list(layer.values.values()) for layer in layers}
        self.words = {value: list(forms) for layer in layers for value, forms in layer.words.items()}
        self.vocabulary = Vocabulary(self.layers, self.words)
        self._facts: dict[Mark, Fact] = {}

    def write(self, move: Move, supposed: bool = False) -> Proof:
        """The proof of a move that has not been made yet."""
        reason = move.why()
        premises = list(reason.premises)
        argument = reason.because if isinstance(reason.because, Argument) else Argument(reason.because)
        if move.clash:
            var, mask = move.clash
            premises.append((var, ~mask))
            argument = Argument(f"{argument}, {self._clash(var, mask, supposed)}", lookahead=argument.lookahead)
        phrase = _phrased(argument)
        because = capitalised(phrase.said(supposed))
        text = f"{because}, so {self.say(move.marks, supposed)}" if move.marks else because
        clues = dict.fromkeys(reason.clues)
        needed = self.needed(premises, clues)
        step = Step(
            move.lesson.name,
            move.lesson.tier,
            text + ".",
            because,
            tuple(clues),
            self.facts(needed.items()),
            self.facts(move.marks),
            (),
            reason.witness,
            argument.lookahead or move.lesson.lookahead,
            phrase,
            _phrased(argument.gist),
        )
        return Proof(step, move.marks, needed)

    def _clash(self, var: int, mask: int, supposed: bool) -> str:
        grid, layer = self.grid, self.grid.board.layers[var]
        if not mask & layer.every:
            return f"which {'would leave' if supposed else 'leaves'} nothing for {grid.names[var]}"
        state = self.vocabulary.state(layer.kind, layer.values_in(mask & grid.layout[var] or mask))
        if state.startswith("not "):
            must, state = "could not be" if supposed else "cannot be", state.removeprefix("not ")
        else:
            must = "would have to be" if supposed else "has to be"
        wanted = f"{place_in(grid.names[var])} {must} {state}"
        held = self._fact((var, grid[var])).values
        return f"so {wanted}, but it is {'already ' * (len(held) == 1)}{self.vocabulary.state(layer.kind, held)}"

    def needed(self, premises: Iterable[Premise], clues: dict[str, None]) -> dict[int, int]:
        """The premises that steps had to establish. The layout is free, and a given adds to `clues` instead."""
        grid = self.grid
        masks, layout, given_by = grid.masks, grid.layout, grid.given_by
        needed: dict[int, int] = {}
        for premise in premises:
            var, mask = (premise, masks[premise]) if isinstance(premise, int) else grid.premise(*premise)
            if not layout[var] & ~mask:
                continue
            if var in given_by:
                clues.update(dict.fromkeys(given_by[var]))
            else:
                needed[var] = needed.get(var, mask) & mask
        return needed

    def facts(self, marks: Iterable[Mark]) -> tuple[Fact, ...]:
        known = self._facts
        return tuple([known.get(mark) or self._fact(mark) for mark in marks])

    def _fact(self, mark: Mark) -> Fact:
        var, mask = mark
        values = self.grid.board.layers[var].values_in(mask & self.grid.layout[var])
        fact = self._facts[mark] = Fact(self.grid.names[var], values)
        return fact

    def say(self, marks: Iterable[Mark], supposed: bool) -> str:
        return self.vocabulary.say(self.facts(marks), WOULD_BE if supposed else ("is", "are"))
