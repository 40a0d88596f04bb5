"""The vocabulary: one function for each word that `rule` can be."""

import re
from dataclasses import replace

from deduce.core.errors import InputError
from deduce.core.wording import indefinite
from deduce.declaring.clues import Kind
from deduce.declaring.entry import Entry
from deduce.declaring.scopes import Scope
from deduce.declaring.subjects import COMPARISONS, Comparison, Subjects
from deduce.declaring.terms import Add, Building, Terms, Word
from deduce.rules.areas.area import called_for
from deduce.rules.areas.measured import MeasuredArea
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.areas.sizes import AreaSize, EveryAreaSize
from deduce.rules.digits.groups import FullGroup
from deduce.rules.digits.houses import Distinct, Given
from deduce.rules.digits.rising import Rising
from deduce.rules.digits.sudoku import Box, Line
from deduce.rules.light.lighting import Lighting
from deduce.rules.loop.avoiding import Avoiding
from deduce.rules.loop.chosen import Through
from deduce.rules.loop.covering import ThroughOpen, ThroughShaded
from deduce.rules.loop.shade_or_loop import ShadeOrLoop
from deduce.rules.loop.single import ON
from deduce.rules.numbers.count import Count
from deduce.rules.numbers.seen import Seen
from deduce.rules.numbers.total import Sum
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.blocks import NoOpenBlock, NoShadedBlock
from deduce.rules.shading.capes import Capes
from deduce.rules.shading.cells import OPEN, SHADED, noun
from deduce.rules.shading.connected import Connected
from deduce.rules.shading.paired import Paired
from deduce.rules.shading.runs import ShortRuns
from deduce.rules.sight.sight import Sight

LARGEST_DIGIT = 25
MOST_COUNTED = 900
MOST_ADDED = 30
"""Cells in one set. The clauses grow with the square of these."""
LARGEST_BOUND = 12
"""On the size of every area, which is measured afresh from each cell."""


def count(entry: Entry, terms: Terms) -> Add:
    entry.takes("of", "for", "in", "where", *COMPARISONS)
    digits = [] if terms.digits is None else range(1, (terms.digits or LARGEST_DIGIT) + 1)
    printed = [name for name, kind in terms.kinds.items() if kind.at == "cell"]
    of = entry.word("of", [*terms.colours, *map(str, digits), *["loop"] * terms.has_loop, *printed])
    subjects = Subjects(entry, terms)
    comparison = Comparison(entry, subjects)

    def add(building: Building) -> None:
        board = building.board
        variables = {cell: cell for cell in board.lattice.cells if cell not in building.scopes.walls}
        if of == "loop":
            variables = {cell: building.loop.visit(cell) for cell in variables}
            mask, nouns = ON, ("loop cell", "loop cells")
        elif of in printed:
            variables = {cell: cell for clue in building.clues_of(terms.kinds[of]) for cell in building.cells(clue)}
            mask, nouns = -1, (of, f"{of}s")
        elif of in terms.colours:
            mask = terms.mask(of)
            nouns = noun(board, mask), noun(board, mask, plural=True)
        else:
            mask, nouns = 1 << int(of), (f"cell with {of}", f"cells with {of}")
        if comparison.fixed is None:
            how = "" if comparison.key == "exactly" else f" (there are {comparison.key.replace('-', ' ')} that many)"
            statement = subjects.stated(building, f"the {nouns[1]}", "counts", how)
        else:
            statement = subjects.stated(building, comparison.said(*nouns))
        for subject in subjects.each(building):
            if number := comparison.number(building, subject):
                own = [variables[cell] for cell in subject.scope.cells if cell in variables]
                subjects.limit(len(own), MOST_COUNTED)
                board.add(Count(board, own, mask, number, nouns, statement, subject.scope.family))

    return add


def total(entry: Entry, terms: Terms) -> Add:
    entry.takes("for", "in", "where", *COMPARISONS)
    terms.needs_digits(entry)
    subjects = Subjects(entry, terms)
    comparison = Comparison(entry, subjects)
    how = "" if comparison.key == "exactly" else f"{comparison.key.replace('-', ' ')} "
    amount = "its number" if comparison.fixed is None else comparison.fixed

    def add(building: Building) -> None:
        statement = subjects.stated(building, "digits", "has", f" that add up to {how}{amount}")
        for subject in subjects.each(building):
            if number := comparison.number(building, subject):
                subjects.limit(len(subject.scope.cells), MOST_ADDED)
                building.board.add(Sum(building.board, number, subject.scope.cells, statement))

    return add


def sight(entry: Entry, terms: Terms) -> Add:
    entry.takes("of", "for", "itself", *COMPARISONS)
    colour, kind = terms.colour(entry), terms.kind(entry, "cell")
    itself = "itself" not in entry or entry.flag("itself")
    subjects = Subjects(entry, terms, "cell")
    comparison = Comparison(entry, subjects)
    plain = comparison.key == "exactly" and not kind.when

    def add(building: Building) -> None:
        board, scopes = building.board, building.scopes
        amount = comparison.said(noun(board, colour), noun(board, colour, plural=True))
        own = "included" if itself else "left out"
        statement = f"Each {kind.name} sees {amount} in unbroken lines along its row and column, itself {own}."
        for subject in subjects.each(building):
            cell = subject.scope.cells[0]
            if not (number := comparison.number(building, subject)):
                continue
            if plain and number.value and comparison.fixed is None and not scopes.walls:
                board.add(Sight(board, cell, number.value, colour, itself))
            else:
                rays = [scopes.ray(cell, heading) for heading in range(4)]
                board.add(Seen(board, cell, rays, colour, number, statement, itself))

    return add


def area(entry: Entry, terms: Terms) -> Add:
    entry.takes("of", "for", "one-each", "called", "itself", *COMPARISONS)
    colour, kind = terms.colour(entry), terms.kind(entry, "cell") if "for" in entry else None
    one_each, called = entry.flag("one-each"), entry.text("called")
    if not re.fullmatch("[a-z -]{0,30}", called):
        raise entry.mistake("called", 'should be a short noun in small letters, such as "island"')
    itself = "itself" not in entry or entry.flag("itself")
    if not itself and (one_each or not kind):
        raise entry.mistake("itself", "can be false only with `for`, and without `one-each`")
    if one_each and not kind:
        raise entry.mistake("one-each", "needs `for`, the clue that each area holds")
    inside = kind and itself and (one_each or not kind.when)
    if kind and inside and kind.cell in terms.colours and terms.mask(kind.cell) != colour:
        raise entry.mistake("for", f"is a clue whose cell is {kind.cell}, so it lies in no such area")
    subjects = Subjects(entry, terms, "cell")
    comparison = Comparison(entry, subjects)
    plain = itself and comparison.key == "exactly" and not (kind and (kind.when or comparison.fixed is not None))
    if not (plain or kind):
        entry.number(comparison.key, 1, LARGEST_BOUND)

    def add(building: Building) -> None:
        board, each = building.board, list(subjects.each(building))
        if one_each:
            board.add(OneClueEach(board, (subject.scope.cells[0] for subject in each), colour, called))
        if plain and comparison.fixed is not None:
            board.add(EveryAreaSize(board, comparison.fixed, colour, called))
            return
        name = called_for(board, colour, called)
        whose = f"The {name} of each {kind.name}" if kind else f"Every {name}"
        statement = f"{whose} has {comparison.said('cell', 'cells')}, joined side to side."
        if kind and not itself:
            statement = f"The {name}s beside each {kind.name} have {comparison.said('cell', 'cells')} in all."
        for subject in each:
            cell = subject.scope.cells[0]
            if not (number := comparison.number(building, subject)):
                continue
            if plain and number.value:
                board.add(AreaSize(board, cell, number.value, colour, called))
            else:
                number = number if kind else replace(number, when=(cell, colour))
                board.add(MeasuredArea(board, cell, colour, number, statement, itself))

    return add


def distinct(entry: Entry, terms: Terms) -> Add:
    entry.takes("for", "in", "from-one")
    terms.needs_digits(entry)
    subjects, from_one = Subjects(entry, terms), entry.flag("from-one")
    if from_one and terms.colours:
        raise entry.mistake("from-one", "needs a digit in every cell, but these cells can be shaded")

    def house(building: Building, scope: Scope) -> Distinct:
        board = building.board
        largest, size = len(board.layers[0].digits), len(scope.cells)
        if from_one and size > largest:
            raise InputError(f"a group of {size} cells needs more digits than the genre's {largest}")
        if terms.colours or not (from_one or size == largest):
            return Distinct(board, scope.name, scope.cells)
        # Sudoku's patterns take a full set of rows and columns for granted.
        latin = {"row", "column"} <= set(subjects.words) and board.lattice.rows == board.lattice.cols == largest
        classic = {"row": Line, "column": Line, "box": Box}.get(scope.family) if latin else None
        return (classic or FullGroup)(board, scope.name, list(scope.cells))

    def add(building: Building) -> None:
        what = "each digit from 1 to its size once" if from_one else "no digit twice"
        statement = subjects.stated(building, what)
        for subject in sorted(subjects.each(building), key=lambda subject: subject.scope.family == "box"):
            if subject.scope.cells:
                building.board.add(rule := house(building, subject.scope))
                rule.statement = statement

    return add


def given(entry: Entry, terms: Terms) -> Add:
    entry.takes("for", "of")
    kind = terms.kind(entry, "cell")
    if "of" in entry or terms.digits is None:
        return _given_value(entry, terms, kind)
    if kind.cipher or kind.when:
        raise entry.mistake("for", 'needs a plain clue; for any other, use rule = "sum" with in = "cell"')

    def add(building: Building) -> None:
        board = building.board
        for clue in building.clues_of(kind):
            if clue.value.isdigit():
                if int(clue.value) not in (digits := board.layers[0].digits):
                    raise InputError(f"{clue.name} is {clue.value}, but the digits are 1 to {digits[-1]}")
                board.add(Given(board, building.cells(clue)[0], int(clue.value)))

    return add


def _given_value(entry: Entry, terms: Terms, kind: Kind) -> Add:
    bit = 0 if terms.colour(entry) == SHADED else 1
    if terms.digits is not None:
        raise entry.mistake("of", "is for cells with no digits; here, give the clue a `cell`")

    def add(building: Building) -> None:
        board = building.board
        for clue in building.clues_of(kind):
            board.add(rule := Given(board, building.cells(clue)[0], bit))
            rule.statement = f"A cell with {indefinite(kind.name)} is {board.layers[0].forms(terms.colours[bit])[0]}."

    return add


def rising(entry: Entry, terms: Terms) -> Add:
    entry.takes("for", "in")
    terms.needs_digits(entry)
    if terms.colours:
        raise entry.mistake("rule", "needs a digit in every cell, but these cells can be shaded")
    subjects = Subjects(entry, terms)
    start = "its bulb" if subjects.kind and subjects.kind.at == "thermo" else "the first"

    def add(building: Building) -> None:
        statement = subjects.stated(building, "digits", "has", f" that rise from {start}")
        for scope, clue, _ in subjects.each(building):
            if scope.cells:
                clues = (clue.name,) if clue else ()
                building.board.add(Rising(building.board, scope.cells, scope.name, clues, statement))

    return add


def connected(entry: Entry, terms: Terms) -> Add:
    entry.takes("of", "to-border")
    colour, to_border = terms.colour(entry), entry.flag("to-border")
    return lambda building: building.board.add(Connected(building.board, colour, to_border))


def apart(entry: Entry, terms: Terms) -> Add:
    entry.takes("of", "corners")
    colour, corners = terms.colour(entry), entry.flag("corners")
    return lambda building: building.board.add(Apart(building.board, colour, corners))


def pair(entry: Entry, terms: Terms) -> Add:
    entry.takes("of", "for")
    colour, kind = terms.colour(entry), terms.kind(entry, "cell")

    def add(building: Building) -> None:
        anchors = [building.cells(clue)[0] for clue in building.clues_of(kind)]
        building.board.add(Paired(building.board, anchors, colour, kind.name))

    return add


def light(entry: Entry, terms: Terms) -> Add:
    entry.takes("of")
    if terms.colour(entry) != SHADED or terms.digits is not None:
        raise entry.mistake("of", "should be the first value in `cells`, in a genre with no digits")

    def add(building: Building) -> None:
        if not building.board.has(Lighting):
            building.board.add(Lighting(building.board, (run.cells for run in building.scopes.each("run"))))

    return add


def no_2x2(entry: Entry, terms: Terms) -> Add:
    entry.takes("of")
    rule = NoShadedBlock if terms.colour(entry) == SHADED else NoOpenBlock
    return lambda building: building.board.add(rule(building.board))


def runs(entry: Entry, terms: Terms) -> Add:
    entry.takes("of", "at-most", "counting")
    colour, in_borders = terms.colour(entry), entry.word("counting", ("cells", "borders"), "cells") == "borders"
    most = entry.number("at-most", 1, LARGEST_BOUND)
    return lambda building: building.board.add(ShortRuns(building.board, colour, most, in_borders))


def capes(entry: Entry, terms: Terms) -> Add:
    entry.takes("of", "for")
    colour, kind = terms.colour(entry), terms.kind(entry, "cell")
    if kind.cell and (OPEN if kind.cell == "wall" else terms.mask(kind.cell)) != colour:
        raise entry.mistake("for", f"is a clue whose cell is {kind.cell}, so it is no such cape")

    def add(building: Building) -> None:
        cells = [building.cells(clue)[0] for clue in building.clues_of(kind)]
        building.board.add(Capes(building.board, cells, colour, kind.name))

    return add


def loop(entry: Entry, terms: Terms) -> Add:
    entry.takes("through", "avoids")
    through, avoids = entry.word("through", (*terms.colours, "all"), ""), entry.word("avoids", terms.colours, "")

    def add(building: Building) -> None:
        board, line = building.board, building.loop
        skipped = [kind for kind in terms.kinds.values() if kind.loop == "off"]
        off = {building.cells(clue)[0] for kind in skipped for clue in building.clues_of(kind)}
        others = f"with no {' or '.join(kind.name for kind in skipped)}" if off else ""
        if terms.colours == (avoids, through) and terms.digits is None and not line.visits:
            board.add(ShadeOrLoop(board, line, off, others))
            return
        if through == "all":
            statement = f"The loop passes through every cell {others}".strip() + "."
            board.add(Through(line, sorted(set(board.lattice.cells) - off), statement))
        elif through:
            board.add((ThroughShaded if terms.mask(through) == SHADED else ThroughOpen)(board, line, off, others))
        if avoids:
            board.add(Avoiding(board, line, terms.mask(avoids)))

    return add


WORDS: dict[str, Word] = {
    "count": count,
    "sum": total,
    "sight": sight,
    "area": area,
    "distinct": distinct,
    "given": given,
    "rising": rising,
    "connected": connected,
    "apart": apart,
    "pair": pair,
    "light": light,
    "no-2x2": no_2x2,
    "runs": runs,
    "capes": capes,
    "loop": loop,
}
