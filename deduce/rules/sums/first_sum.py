"""Clues outside the grid, which give the sum of the first group of unshaded cells in letters or in figures."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import groupby, product
from typing import NamedTuple

from deduce.core.board import Board
from deduce.core.cnf import FALSE, TRUE, Cnf
from deduce.core.deduction import Deduction, Reason, Site, Why
from deduce.core.genre import Answer
from deduce.core.grid import Grid, view
from deduce.core.layer import ANY, PENCIL, Mark, bits
from deduce.core.phrase import Argument, mention
from deduce.core.rule import Rule
from deduce.rules.digits.cipher import Lettered
from deduce.rules.digits.houses import highest, lowest, span
from deduce.rules.shading.cells import SHADED
from deduce.rules.sums.arithmetic import (
    LARGEST_SUM,
    OTHER,
    OWN,
    PLAIN,
    SPELLINGS,
    TENS,
    Lane,
    decided,
    falls_short,
    fitting,
    misfits,
    overshoots,
    sums,
    totals,
)
from deduce.rules.sums.weakening import forgetting, loosening
from deduce.rules.sums.wording import amounts, none_fits, wanted


def sum_token(token: str) -> str:
    """A token reader for the clues outside the grid."""
    if not re.fullmatch("[A-J]{1,2}", token) and not (token.isdigit() and token in SPELLINGS):
        raise ValueError(f"one or two of the letters A to J, or a number from 1 to {LARGEST_SUM}")
    return token


class Finding(NamedTuple):
    """What an argument gets from a lane."""

    marks: tuple[Mark, ...]
    """By position along the lane."""
    groups: tuple[range, ...] = ()
    """The groups that it speaks of."""
    sums: tuple[tuple[int, ...], ...] = ()
    """The ways to add up that it lists."""


Inference = Callable[[Lane], Finding | None]
Pointwise = Callable[[Lane, int], Finding | None]
Positions = Callable[[Lane], Sequence[int]]
Telling = Callable[["FirstSum", Lane, Finding], str]


class FirstSum(Rule):
    statement = (
        "A clue outside the grid spells, with no leading 0, "
        "the sum of the first unbroken group of unshaded cells seen from that side."
    )

    def __init__(self, board: Board, side: str, number: int, word: str) -> None:
        self.board, self.word = board, word
        across = side in ("left", "right")
        line = board.lattice.row(number - 1) if across else board.lattice.column(number - 1)
        self.cells = tuple(line if side in ("left", "top") else reversed(line))
        """Nearest first."""
        self.names = [board.names[cell] for cell in self.cells]
        self.letters = tuple(board.index[letter] for letter in dict.fromkeys(word) if letter.isalpha())
        self.variables = self.cells + self.letters
        """By position along the lane."""
        self.form = "AB" if len(self.letters) == 2 else "A" * len(word) if self.letters else word
        if not self.letters:
            self.statement = (
                "A number outside the grid is the sum of the first unbroken group of unshaded cells seen from there."
            )
        self.clues = (f"{side}{number}",)
        self.line = f"{'row' if across else 'column'} {number}"
        where = {"top": "above", "bottom": "below"}.get(side, f"{side} of")
        self.label = mention(f"the {word if self.letters else 'sum'}", f"{where} {self.line}")
        self.site = Site(self, board.places[self.cells[0]], _its_variables(self))

    @cached_property
    def printed(self) -> tuple[int, ...]:
        if not self.letters:
            return ()
        letters = {clue.cell: clue.letter for clue in self.board.rules_of(Lettered)}
        kinds = {None: PLAIN, self.letters[0]: TENS, self.letters[-1]: OWN}
        return tuple(kinds.get(letters.get(cell), OTHER) for cell in self.cells)

    def reads(self, lane: Lane) -> str:
        """What the clue can be, as far as an argument knows its letters."""
        if self.form in ("A", "AB") and totals(lane).bit_count() == len(SPELLINGS[self.form]):
            return f"{self.label} {'is a single digit' if self.form == 'A' else 'has two different digits'}"
        return self.being(amounts(totals(lane)))

    def being(self, amount: str) -> str:
        return f"{self.label} [is|would be] {amount}"

    def other_letter(self, lane: Lane, finding: Finding) -> str:
        """A closing remark, where a finding about one letter leans on the other."""
        if self.form != "AB" or lane.letters[other := -3 - finding.marks[0][0]] == span(0, 9):
            return ""
        return f", while {self.word[other]} [is|would be] {amounts(lane.letters[other])}"

    def lettered(self, lane: Lane) -> list[str]:
        return [name for name, kind in zip(self.names, lane.printed, strict=False) if kind != PLAIN]

    def holds(self, answer: Answer) -> bool:
        runs = groupby((answer[name] for name in self.names), lambda value: value == "shaded")
        group = next(([*run] for is_shaded, run in runs if not is_shaded), [])
        spelt = "".join(str(answer[sign]) if self.letters else sign for sign in self.word)
        return bool(group) and spelt == str(sum(map(int, group)))

    def checks(self) -> list[Site]:
        return [self.site]

    def breach(self, grid: Grid, subject: "FirstSum") -> Why | None:
        lane = lane_of(grid, self)
        if fitting(lane) or not _no_fit(lane):
            return None
        return partial(explained, grid, self, lane, _no_fit, _tell_no_fit)

    def worked(self, grid: Grid) -> Reason | None:
        lane = lane_of(grid, self)
        (group,) = fitting(lane)
        if len(group) == 1:
            return None
        digits = " + ".join(str(lowest(digit)) for digit in lane.digits(group))
        verb = "spells" if self.letters else "is"
        because = f"{self.label} {verb} {lowest(totals(lane))}, and its first group is {digits}"
        return Reason(because, self.clues, witness={"area": [self.names[position] for position in group]})

    def encode(self, cnf: Cnf) -> None:
        """Walk in from the edge with a running total, which the clue must spell where the group ends."""
        spelt = {total: cnf.fresh() for total in SPELLINGS[self.form]}
        for total, digits in SPELLINGS[self.form].items():
            for letter, digit in zip(self.letters, digits, strict=True):
                cnf.add([-spelt[total], cnf.has(letter, 1 << digit)])
        running, largest = {0: TRUE}, max(spelt)
        for cell in self.cells:
            values = {value: cnf.has(cell, 1 << value) for value in bits(cnf.possible[cell])}
            after: dict[int, int] = defaultdict(cnf.fresh)
            for (total, so_far), (value, held) in product(running.items(), values.items()):
                if total and not value:
                    cnf.add([-so_far, -held, spelt.get(total, FALSE)])
                else:
                    cnf.add([-so_far, -held, after[total + value] if total + value <= largest else FALSE])
            running = after
        for total, so_far in running.items():
            cnf.add([-so_far, spelt.get(total, FALSE)])


def outside_sums(board: Board) -> list[FirstSum]:
    """A rule for each clue outside the grid."""
    places = {re.fullmatch("(top|bottom|left|right)([0-9]+)", name): word for name, word in board.puzzle.clues.items()}
    return [FirstSum(board, place[1], int(place[2]), word) for place, word in places.items() if place]


def each_sum(board: Board) -> list[Site]:
    return [clue.site for clue in board.rules_of(FirstSum)]


def _its_variables(clue: FirstSum) -> list[Mark]:
    return [(var, ANY) for var in clue.variables]


@view(_its_variables)
def lane_of(grid: Grid, clue: FirstSum) -> Lane:
    """Cells that lie beyond the first group for certain are left blank, so that their changes cost nothing."""
    masks, cells, begun = grid.masks, [], False
    for cell in clue.cells:
        cells.append(mask := masks[cell] & ~PENCIL)
        if begun and mask == SHADED:
            break
        begun = begun or not mask & SHADED
    cells += [grid.layout[cell] for cell in clue.cells[len(cells) :]]
    return Lane(clue.form, tuple(cells), tuple([masks[letter] & ~PENCIL for letter in clue.letters]))


def lettered_lane(grid: Grid, clue: FirstSum) -> Lane:
    """The lane with the letters that are printed along it."""
    return lane_of(grid, clue)._replace(printed=clue.printed)


def argue(grid: Grid, clue: FirstSum, lane: Lane, argument: Inference, tell: Telling) -> Iterator[Deduction]:
    """The deduction that an argument makes on a lane, if it is news."""
    if marks := _news(lane, argument(lane)):
        placed = [(clue.variables[position], mask) for position, mask in marks]
        yield Deduction(placed, partial(explained, grid, clue, lane, argument, tell))


def argue_each(
    grid: Grid, clue: FirstSum, lane: Lane, among: Positions, *ways: tuple[Pointwise, Telling]
) -> Iterator[Deduction]:
    """The same for arguments that are made about one cell or letter at a time, each with its telling."""
    for argument, tell, position in _with_news(lane, among, ways):
        yield from argue(grid, clue, lane, partial(_about, argument, position), tell)


def _about(argument: Pointwise, position: int, lane: Lane) -> Finding | None:
    return argument(lane, position)


@lru_cache(maxsize=1 << 15)
def _with_news(
    lane: Lane, among: Positions, ways: tuple[tuple[Pointwise, Telling], ...]
) -> list[tuple[Pointwise, Telling, int]]:
    positions = among(lane)
    return [(argument, tell, at) for argument, tell in ways for at in positions if _news(lane, argument(lane, at))]


def _news(lane: Lane, finding: Finding | None) -> tuple[Mark, ...]:
    marks = finding.marks if finding else ()
    return marks if any(lane.at(position) & ~mask for position, mask in marks) else ()


def explained(grid: Grid, clue: FirstSum, lane: Lane, argument: Inference, tell: Telling) -> Reason:
    """The argument told on no more of the lane than it needs.

    First it forgets whatever it can do without. What is left it quotes as the picture has it, so a premise is cut
    down to its bounds only where the sentence stays the same.
    """
    finding = argument(lane)
    assert finding
    blank = Lane(lane.form, *(tuple(grid.layout[var] for var in part) for part in (clue.cells, clue.letters)))
    lane = forgetting(lane, blank, lambda other: argument(other) == finding)
    because = tell(clue, lane, finding)
    lane = loosening(lane, blank, lambda other: argument(other) == finding and tell(clue, other, finding) == because)
    return Reason(
        because,
        [*clue.clues, *clue.lettered(lane)],
        [*zip(clue.variables, lane.cells + lane.letters, strict=True)],
        {"area": [clue.names[position] for position in sorted({at for group in finding.groups for at in group})]},
    )


def forced_shading(lane: Lane, position: int, mask: int) -> Finding | None:
    """A cell is SHADED, or holds DIGITS, if no group would fit otherwise."""
    groups = misfits(lane.having(position, lane.cells[position] & ~mask))
    return None if groups is None else Finding(((position, mask),), groups)


def tell_shading(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    ((position, mask),), among = finding.marks, finding.groups
    if not among:
        return f"{clue.label} needs an unshaded cell"
    otherwise = lane.having(position, lane.cells[position] & ~mask)
    made = [sums(otherwise.digits(group)) for group in among]
    case = f"with {clue.names[position]} {'unshaded' if mask == SHADED else 'shaded'}"
    faults, start = none_fits(clue.names, clue.word, otherwise, among), clue.being(wanted(otherwise, among))
    if all(possible & totals(lane) for possible in made):
        return f"{clue.label} [cannot|could not] be made {case}: {faults}"
    # One group that holds the cell, or borders on it, shows the case by itself.
    evident = len(among) == 1 and among[0].start - 1 <= position <= among[0].stop
    whole, gist = f"{start}, but {faults}" if evident else f"{start}, but {case}, {faults}", ""
    if all(falls_short(otherwise, group) for group in among):
        gist = f"{start}, which [is|would be] out of reach {case}"
        if among[1:]:
            whole = f"{start}, but {case} its group would make at most {highest(max(made))}"
    elif mask == SHADED and all(overshoots(otherwise, group) for group in among):
        gist = f"{start}, with no room for {clue.names[position]}"
    return Argument(whole, gist=gist)


def shadings(
    grid: Grid, clue: FirstSum, lane: Lane, marks: Iterable[Mark], tell: Telling = tell_shading
) -> Iterator[Deduction]:
    """The deductions for some of a lane's `decided` marks."""
    for position, mask in marks:
        yield from argue(grid, clue, lane, partial(forced_shading, position=position, mask=mask), tell)


def lettered_shadings(grid: Grid, clue: FirstSum, tell: Telling = tell_shading) -> Iterator[Deduction]:
    """Those that need the letters printed in the line."""
    lane, by_sums = lettered_lane(grid, clue), decided(lane_of(grid, clue))
    return shadings(grid, clue, lane, [mark for mark in decided(lane) if mark not in by_sums], tell)


def _no_fit(lane: Lane) -> Finding | None:
    groups = misfits(lane) if totals(lane) else ()
    return None if groups is None else Finding((), groups)


def _tell_no_fit(clue: FirstSum, lane: Lane, finding: Finding) -> str:
    if not totals(lane):
        return f"{clue.label} [cannot|could not] spell a number from 1 to {LARGEST_SUM} without a leading 0"
    reasons = none_fits(clue.names, clue.word, lane, finding.groups)
    return f"{clue.being(wanted(lane, finding.groups))}, but {reasons}"
