"""Fitting shaded cells into a line. Where only just enough fit, each has a *slot*: the few cells that it can be in."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.phrase import Argument
from deduce.core.wording import listed, runs
from deduce.rules.loop.shade_or_loop import shade_or_loop
from deduce.rules.loop.single import crosses
from deduce.rules.numbers.arrows import arrows_on
from deduce.rules.numbers.count import Count
from deduce.rules.shading.cells import named, opened, shaded

Gaps = Callable[[Grid, int, int], Reason | None]
"""Why two cells with one between them cannot both be shaded, if they cannot."""


class Stretch(NamedTuple):
    """Free cells of a line that must hold so many shaded cells, by one arrow or by what a second leaves of it."""

    cells: list[int]
    need: int
    arrow: Count
    less: Count | None = None

    def reason(self, grid: Grid) -> Reason:
        needs, premises = self.arrow.needs(grid)
        if not self.less:
            return self.arrow.reason(needs, premises)
        allows, found = self.less.allows(grid)
        because = f"{needs} and {allows}, which [leaves|would leave] {self.need} for {named(grid, self.cells)}"
        return Reason(
            because,
            (*self.arrow.clues, *self.less.clues),
            [*premises, *found],
            {"area": self.arrow.witness["area"], "other": self.less.witness["area"]},
        )


def stretch_of(grid: Grid, arrow: Count, less: Count | None = None) -> Stretch | None:
    if (need := arrow.need(grid) - (less.room(grid) if less else 0)) <= 0:
        return None
    free = sorted(arrow.free(grid))
    cells = [cell for cell in free if cell not in less.variables] if less else free
    return Stretch(cells, need, arrow, less) if not less or len(cells) < len(free) else None


class Packing:
    """The shaded cells of a stretch, pushed as far as they go towards one end and then towards the other."""

    def __init__(self, grid: Grid, stretch: Stretch, gaps: Gaps | None = None) -> None:
        self.grid, self.stretch, self._gaps = grid, stretch, gaps
        self._step = arrows_on(grid, None)[stretch.arrow]
        self.spacings: dict[tuple[int, int], Reason] = {}
        """The pairs that the loop keeps apart, of those that were tried."""
        self.first = self._pushed(stretch.cells)
        self.slots: list[list[int]] = []
        if len(self.first) == stretch.need:
            last = self._pushed(stretch.cells[::-1])[::-1]
            ends = zip(self.first, last, strict=True)
            self.slots = [[cell for cell in stretch.cells if low <= cell <= high] for low, high in ends]

    def _pushed(self, cells: Iterable[int]) -> list[int]:
        placed: list[int] = []
        for cell in cells:
            if not placed or not self._clash(*sorted((placed[-1], cell))):
                placed.append(cell)
        return placed

    def _clash(self, one: int, other: int) -> bool:
        if self._gaps and other - one == 2 * self._step and (reason := self._gaps(self.grid, one, other)):
            self.spacings[one, other] = reason
        return other - one == self._step or (one, other) in self.spacings

    def deductions(self) -> Iterator[Deduction]:
        if len(self.first) < self.stretch.need:
            yield Deduction([], self.why)
        elif self.slots and (marks := self._marks()):
            yield Deduction(marks, self.why)

    def _marks(self) -> list[Mark]:
        grid, (cells, _, arrow, less) = self.grid, self.stretch
        used, loop = {cell for slot in self.slots for cell in slot}, shade_or_loop(grid, None).loop
        spare = [cell for cell in cells if cell not in used]
        spare += [cell for cell in less.free(grid) if cell not in arrow.variables] if less else []
        pairs = [slot for slot in self.slots if len(slot) == 2]
        inner = [segment for one, other in pairs for segment, beyond in loop.ways[one] if beyond == other]
        return shaded(slot[0] for slot in self.slots if not slot[1:]) + opened(spare) + crosses(inner)

    def why(self) -> Reason:
        grid, start = self.grid, self.stretch.reason(self.grid)
        places = listed("/".join(grid.names[cell] for cell in slot) for slot in self.slots)
        if not self.slots:
            fits = f"only {len(self.first)} [can|could] fit"
        elif len(self.slots) == 1:
            fits = f"it [is|would be] in {grid.named(self.slots[0], 'or')}"
        elif not any(slot[1:] for slot in self.slots):
            fits = "they [fit|would fit] apart in only one way"
        else:
            fits = f"only {len(self.slots)} [can|could] fit apart: one each in {places}"
        if not self.spacings:
            (_, need, arrow, less), whole = self.stretch, f"{start.because}, and {fits}"
            gist = (
                f"{arrow.number.named(grid)} can only just fit {need} shaded cells apart"
                if self.slots[1:] and not less
                else ""
            )
            return start._replace(because=Argument(whole, gist=gist))
        middles = listed(runs([grid.names[sum(pair) // 2] for pair in sorted(self.spacings)]), "or")
        hows = listed(dict.fromkeys(reason.because for reason in self.spacings.values()), "or")
        spaced = Argument(
            f"shading the cells on both sides of {middles} would {hows}",
            lookahead=any(reason.looks_ahead for reason in self.spacings.values()),
        )
        premises = [premise for reason in self.spacings.values() for premise in reason.premises]
        return in_turn(start, Reason(spaced, (), premises), Reason(fits))
