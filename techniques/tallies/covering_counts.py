from collections.abc import Iterator
from functools import partial
from itertools import permutations

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.numbers.count import Count

from .counts import STAR_BATTLE

MOST = 4
"""The most rows, columns or regions in a cover."""

EXAMPLE = Example(
    "",
    grid=". . . . . / . . . . . / . . . . . / . . . . . / . . . . .",
    regions="a a b b c / a a b b c / d d d c c / d d e e e / d d e e e",
    finds="empty: r1c5 r2c5",
    declaration=STAR_BATTLE,
)


def each_two_families(board: Board) -> list[Site]:
    families: dict[tuple[str, int, tuple[int, int]], dict[tuple[int, ...], Count]] = {}
    for count in board.rules_of(Count):
        if count.family:
            # A rule that is given twice still counts each set once.
            family = families.setdefault((count.family, count.mask, count.number.span(count.number.value)), {})
            family[count.variables] = count
    return [
        Site((inner, outer), None, [mark for count in inner for mark in count.watch])
        for inner, outer in permutations(([*family.values()] for family in families.values()), 2)
        if inner[0].mask == outer[0].mask and inner[0].family != outer[0].family
    ]


@technique(tier=3, needs=Count, on=each_two_families, example=EXAMPLE)
def covering_counts(grid: Grid, subject: tuple[list[Count], list[Count]]) -> Iterator[Deduction]:
    """When some regions lie within a few rows and need all that those rows can take, the rest of the rows takes none.

    Count the regions that fit in the top two rows, then in the top three, and so on from each side. It works between
    any two of rows, columns and regions, either way round, and only the cells that are still free matter.
    """
    inner, outer = subject
    owner = {var: at for at, count in enumerate(outer) for var in count.variables}
    spread = {count: frozenset(owner.get(var, -1) for var in count.free(grid)) for count in inner}
    needs = {count: need for count in inner if (need := count.need(grid)) > 0 and -1 not in spread[count]}
    rooms = [count.room(grid) for count in outer]
    covers = [*dict.fromkeys(spread[count] for count in needs if len(spread[count]) <= MOST)]
    met = set(covers)
    for cover in covers:
        inside = [count for count in needs if spread[count] <= cover]
        if len(cover) + len(inside) > 2 and sum(map(needs.__getitem__, inside)) >= sum(rooms[at] for at in cover):
            around, used = [outer[at] for at in sorted(cover)], {var for count in inside for var in count.variables}
            if rest := [var for count in around for var in count.free(grid) if var not in used]:
                yield Deduction(outer[0].refused(rest), partial(why, grid, inside, around))
        for count in needs:
            if cover & spread[count] and len(wider := cover | spread[count]) <= MOST and wider not in met:
                met.add(wider)
                covers.append(wider)


def why(grid: Grid, inside: list[Count], around: list[Count]) -> Reason:
    need, room = sum(count.need(grid) for count in inside), sum(count.room(grid) for count in around)
    because = (
        f"{named(inside)} [{'need' if inside[1:] else 'needs'}|would need] {inside[0].some(need)} from the free cells "
        f"of {named(around)}, which [can|could] take only {room}"
    )
    premises = [mark for count in inside for mark in count.needs(grid)[1]]
    premises += [mark for count in around for mark in count.allows(grid)[1]]
    area, other = ([cell for count in counts for cell in count.witness["area"]] for counts in (inside, around))
    return Reason(because, (), premises, {"area": area, "other": [cell for cell in other if cell not in area]})


def named(counts: list[Count]) -> str:
    """ "rows 1 and 2", "the regions at r1c1 and r1c3"."""
    family, first = counts[0].family, counts[0].number.label
    lead = first.rpartition(" ")[0].replace(family, "boxes" if family == "box" else f"{family}s")
    return f"{lead} {listed(count.number.label.split()[-1] for count in counts)}" if counts[1:] else first
