"""The keys that many words share: `for` and `in` say where a rule applies, and a comparison gives its number."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from deduce.core.errors import InputError
from deduce.core.phrase import mention
from deduce.core.puzzle import Clue
from deduce.core.wording import listed
from deduce.declaring.clues import DIRECTIONS, DRAWN, Kind
from deduce.declaring.entry import Entry, advice, spelling
from deduce.declaring.scopes import AROUND, LISTED, OF_A_CLUE, SETS, WINDOW, Scope
from deduce.declaring.terms import Building, Terms
from deduce.rules.numbers.number import Number
from deduce.rules.shading.cells import forms

COMPARISONS = ("exactly", "at-least", "at-most")
MOST_CELLS = 300_000
"""In all the sets of one rule together."""


class Subject(NamedTuple):
    scope: Scope
    clue: Clue | None = None
    centre: int | None = None


def label(clue: Clue, kind: Kind) -> str:
    value = "" if clue.value == "?" else clue.value
    if kind.at in DRAWN:
        return mention(f"the {value} {kind.name}".replace("  ", " "), f"at {clue.cells[0]}")
    if kind.at == "outside":
        side = clue.name.rstrip("0123456789")
        where = {"top": "above column", "bottom": "below column"}.get(side, f"{side} of row")
        return mention(f"the {value or kind.name}", f"{where} {clue.name.removeprefix(side)}")
    return mention(f"the {value or kind.name}", f"in {clue.name}")


class Subjects:
    """The sets of cells that one rule is about."""

    def __init__(self, entry: Entry, terms: Terms, default: str = "") -> None:
        self.entry, self.terms = entry, terms
        self.kind = kind = terms.kind(entry) if "for" in entry else None
        if kind:
            own = "ray" if kind.arrow else {"cell": "", "region": "region"}.get(kind.at, "cells")
            in_cell = [*AROUND, "row", "column", "region", "box", *["ray"] * kind.arrow]
            known = in_cell if kind.at == "cell" else [own]
            default = default or own
        else:
            known = [*SETS, *AROUND]
        self.words = [text.lower() for text in entry.texts("in") or [default] if text]
        if not self.words:
            raise InputError(f"{entry.where} needs `in`; {advice('', known)}")
        for word in self.words:
            if word not in known and (kind or not (WINDOW.fullmatch(word) or LISTED.fullmatch(word))):
                more = "" if kind else ", or a block such as 2x2, or cells such as 'r1c1 r2c2'"
                raise entry.mistake("in", f"is {word[:40]!r}; {advice(spelling(word), known)}{more}")
        self.where = entry.word("where", terms.colours, "")
        if self.where and (kind or not set(self.words) <= set(AROUND)):
            raise entry.mistake("where", f"needs no `for`, and an `in` of {listed(AROUND, 'or')}")

    def each(self, building: Building) -> Iterator[Subject]:
        size = 0
        for word in self.words:
            for subject in self._each(building, word):
                if (size := size + len(subject.scope.cells)) > MOST_CELLS:
                    raise InputError(f"{self.entry.where} covers more than {MOST_CELLS:,} cells in all, the limit")
                yield subject

    def limit(self, cells: int, most: int) -> None:
        if cells > most:
            raise InputError(f"{self.entry.where} has a set of {cells:,} cells, but the limit is {most}")

    def _each(self, building: Building, word: str) -> Iterator[Subject]:
        scopes, names = building.scopes, building.board.lattice.names
        if self.kind:
            holding = {cell: scope for scope in (scopes.each(word) if word in SETS else ()) for cell in scope.cells}
            for clue in building.clues_of(self.kind):
                cells = building.cells(clue)
                scope = holding.get(cells[0]) or Scope("", cells)
                if word == "ray":
                    scope = Scope("", scopes.ray(cells[0], DIRECTIONS.index(clue.direction)))
                elif word in AROUND:
                    scope = Scope("", scopes.around(word, cells[0]))
                yield Subject(Scope(label(clue, self.kind), scope.cells), clue, cells[0])
        elif word in AROUND:
            what = {"cell": "", "cross": "the cross through ", "block": "the block round "}.get(word, "the ring round ")
            for cell, name in enumerate(names):
                if cell not in scopes.walls:
                    yield Subject(Scope(what + name, scopes.around(word, cell)), None, cell)
        else:
            yield from map(Subject, scopes.each(word))

    def stated(self, building: Building, what: str, verb: str = "has", rest: str = "") -> str:
        """A rule's sentence, from what each of its sets has: "exactly 2 stars"."""
        places = {**{word: f"in its {noun}" for word, noun in SETS.items()}, **AROUND, **OF_A_CLUE}
        is_outside = self.kind and self.kind.at == "outside"
        places |= {"cells": "in its row or column"} if is_outside else {}
        if self.kind or set(self.words) <= set(AROUND):
            owner = self.kind.name if self.kind else "cell"
            if self.where:
                owner += f" that is {forms(building.board, self.terms.mask(self.where))[0]}"
            where = listed(places[word] for word in self.words)
            if self.words == ["cells"] and verb == "has" and not is_outside:
                return f"Each {owner} has {what}{rest}."
            return f"Each {owner} {verb} {what} {where}{rest}."
        nouns = (
            SETS.get(word) or (f"{word} block" if WINDOW.fullmatch(word) else f"group {word}") for word in self.words
        )
        return f"{'The' if self.words == ['grid'] else 'Each'} {listed(nouns)} {verb} {what}{rest}."


class Comparison:
    """`exactly`, `at-least` or `at-most`: a fixed number, or the clue's."""

    def __init__(self, entry: Entry, subjects: Subjects) -> None:
        given = [key for key in COMPARISONS if key in entry]
        if len(given) > 1 or not (given or subjects.kind):
            raise InputError(f"{entry.where} needs just one of {listed(COMPARISONS, 'or')}")
        self.key, self.subjects = (given or COMPARISONS)[0], subjects
        from_clue = subjects.kind and entry.table.get(self.key, "clue") == "clue"
        self.fixed = None if from_clue else entry.number(self.key)

    def said(self, one: str, many: str) -> str:
        """ "at most 1 star"."""
        how = self.key.replace("-", " ")
        if self.fixed is None:
            return f"{how} that many {many}"
        return f"{how} {self.fixed} {one if self.fixed == 1 else many}" if self.fixed else f"no {many}"

    def number(self, building: Building, subject: Subject) -> Number | None:
        """None for a clue that gives no number."""
        (scope, clue, centre), subjects = subject, self.subjects
        number = Number(scope.name, self.fixed or 0, at_least=self.key != "at-most", at_most=self.key != "at-least")
        if (when := subjects.kind.when if subjects.kind else subjects.where) and centre is not None:
            lies = bool(subjects.kind and subjects.kind.lies)
            number = replace(number, when=(centre, subjects.terms.mask(when)), lies=lies)
        if clue is None:
            return number
        number = replace(number, clues=(clue.name,))
        if self.fixed is not None:
            return number
        if clue.value.isdigit():
            return replace(number, value=int(clue.value))
        if clue.value.isalpha():
            return replace(number, letters=tuple(building.board.index[letter] for letter in clue.value))
        return None
