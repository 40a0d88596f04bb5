"""The ways to complete a clue: one stop for each arm, adding up to its number."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from deduce.core.lattice import Lattice
from deduce.core.layer import Mark, bits
from deduce.core.wording import listed
from deduce.rules.shading.cells import OPEN, SHADED, opened
from deduce.rules.sight.arms import Arm, Outlook, blocked

MOST_WAYS = 40
"""A clue with more is too open for anyone to reason about its ways."""
MOST_CASES = 2
"""A reader is asked to follow no more ways than this."""


def totals(arms: Iterable[Arm]) -> int:
    """A bit for each number of cells that these arms can add up to."""
    sums = 1
    for arm in arms:
        sums = reduce(or_, [sums << stop for stop in bits(arm.stops)])
    return sums


def choices(view: Outlook) -> str:
    """ "0 or 2 above, 1 to the right and up to 3 below": the stops that do not overshoot."""
    told = []
    for arm in view.arms:
        stops = [stop for stop in bits(arm.stops) if stop <= arm.shortest + view.missing]
        if len(stops) > 2 and stops[-1] == len(stops) - 1:
            told.append(f"up to {stops[-1]} {arm.towards}")
        elif stops != [0]:
            told.append(f"{listed(stops, 'or')} {arm.towards}")
    return "; ".join(told) if any("," in part for part in told) else listed(told)


def grounds(view: Outlook) -> list[Mark]:
    """The marks that the choices rest on."""
    near = [
        cell
        for arm in view.arms
        for length, cell in enumerate(arm.cells[: min(arm.longest, arm.shortest + view.missing + 1)])
        if not arm.stops >> length & 1
    ]
    short = [arm for arm in view.arms if arm.longest < arm.shortest + view.missing]
    return opened(near) + blocked(short)


Lengths = tuple[int, ...]


def ways(view: Outlook) -> list[Lengths]:
    """None at all if there are too many."""
    found: list[tuple[Lengths, int]] = [((), view.missing + sum(arm.shortest for arm in view.arms))]
    for arm in view.arms:
        rest, stops = totals(view.arms[arm.heading + 1 :]), list(bits(arm.stops))
        found = [
            ((*lengths, stop), left - stop)
            for lengths, left in found
            for stop in stops
            if stop <= left and rest >> left - stop & 1
        ]
        if len(found) > MOST_WAYS:
            return []
    return [lengths for lengths, _ in found]


class Case(NamedTuple):
    """A supposed mark, and the few ways that it leaves a clue."""

    supposed: Mark
    ways: list[Lengths]


@lru_cache(maxsize=2048)
def cases(view: Outlook, lattice: Lattice) -> list[Case]:
    """Those with fewest ways first. They hold only where shaded cells never share a side."""
    every = ways(view) if view.missing and view.spare else []
    # Sets of ways are held as bits.
    ending: dict[int, int] = {}
    for number, lengths in enumerate(every):
        for arm, length in zip(view.arms, lengths, strict=True):
            if length < arm.longest:
                ending[arm.cells[length]] = ending.get(arm.cells[length], 0) | 1 << number
    lost: dict[Mark, int] = defaultdict(int)
    for arm in view.arms:
        passing = (1 << len(every)) - 1
        for stop in bits(arm.stops ^ 1 << arm.longest):
            here = ending.get(cell := arm.cells[stop], 0)
            passing ^= here
            lost[cell, OPEN] |= here
            lost[cell, SHADED] |= passing
            for other in lattice.neighbours[cell] if here else ():
                lost[other, SHADED] |= here
    found = [
        Case(mark, [lengths for number, lengths in enumerate(every) if not gone >> number & 1])
        for mark, gone in lost.items()
        if gone and len(every) - gone.bit_count() <= MOST_CASES
    ]
    return sorted(found, key=lambda case: (len(case.ways), case.supposed[1] == SHADED))


def caps_beside(view: Outlook, cell: int, lattice: Lattice) -> list[int]:
    """The neighbours of a cell that are shaded in some way that does not see it."""
    every = [list(zip(view.arms, lengths, strict=True)) for lengths in ways(view)]
    blind = [way for way in every if not any(cell in arm.cells[:length] for arm, length in way)]
    caps = {cap for way in blind for arm, length in way for cap in arm.cap(length)}
    return [other for other in lattice.neighbours[cell] if other in caps]
