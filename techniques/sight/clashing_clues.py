from collections.abc import Callable, Iterator
from functools import cache, partial

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.grid import Grid, view
from deduce.core.lattice import Lattice
from deduce.core.layer import ANY, Mark, bits
from deduce.core.lookahead import Stroke, look_ahead
from deduce.core.technique import Example, technique
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.cells import named, open_word, opened, shaded, shaded_in, undecided_in
from deduce.rules.sight.arms import Arm, Outlook, blocked, seen, spelled
from deduce.rules.sight.sight import Outlooks, Sight, each_sight, outlook
from deduce.rules.sight.ways import choices, grounds, totals

from .completing import Completion, Fails, ruled_out, upshot, would_seal

EXAMPLE = Example(
    "kurodoko",
    grid=". . . . . . / . . . . . . / . . 2 . . . / . . . 2 . . / . . . . . . / . . . . . .",
    finds="shaded: r3c4",
)

FORMERLY = ("overfeeding", "starving-caps", "tied-clues", "two-ways", "neither-way", "detour")


@technique(tier=4, needs=(Sight, Apart), on=each_sight, example=EXAMPLE, lookahead=True, formerly=FORMERLY)
def clashing_clues(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """A mark is wrong if it drives one clue to spoil another.

    Suppose a mark that leaves a clue just one way or two to be completed, or that cuts a large clue short and sends
    it further elsewhere. Picture the cells that the clue then sees, the shaded cells that end its lines, and the
    open cells beside those. Do they show a nearby clue too much, or leave it too little? Two 2s that touch at a
    corner cannot look at a cell next to both.
    """
    # A change near either clue of a clash can bring it about.
    halo = [
        near
        for arm in outlook(grid, clue).arms
        for cell in undecided_in(grid, arm.cells[: arm.longest])
        for near in (cell, *undecided_in(grid, grid.lattice.neighbours[cell]))
    ]
    reaching, known = grid.tracker(Outlooks).reaching, clashes(grid, grid.lattice)
    for driven in dict.fromkeys(other for cell in dict.fromkeys(halo) for other in (clue, *reaching(cell))):
        yield from known(driven)


def any_cell(lattice: Lattice) -> list[Mark]:
    return [(cell, ANY) for cell in lattice.cells]


@view(any_cell)
def clashes(grid: Grid, _: Lattice) -> Callable[[Sight], list[Deduction]]:
    """Until the next mark, each clue is examined once, however many of its neighbours ask."""
    return cache(lambda clue: [*detours(grid, clue), *ruled_out(grid, clue, fails)])


def fails(grid: Grid, way: Completion) -> Fails | None:
    return look_ahead(grid, partial(strokes, grid, way)).failure


def strokes(grid: Grid, way: Completion) -> Iterator[Stroke]:
    outlooks = grid.tracker(Outlooks)
    before = outlooks.by_cell[:]
    yield Stroke(opened(way.opens) + shaded(way.caps))
    if beside := undecided_in(grid, [cell for cap in way.caps for cell in grid.lattice.neighbours[cap]]):
        yield Stroke(opened(beside), partial(why_beside, grid, way.caps))
    if not way.is_only:
        return
    for other in {clue: None for cell in (*way.opens, *way.caps, *beside) for clue, _, _ in outlooks.in_line[cell]}:
        if (after := outlook(grid, other)) is not before[other.cell]:
            if not totals(after.arms) >> other.number - 1 & 1:
                yield Stroke([], partial(why_no_sum, grid, other, after))
            caps = [] if after.missing else [arm.cells[arm.shortest] for arm in after.arms if not arm.is_closed]
            if caps and would_seal(grid, caps):
                yield Stroke(shaded(caps), partial(why_complete, grid, other, after))


def why_beside(grid: Grid, caps: tuple[int, ...], marks: list[Mark]) -> Reason:
    cells = sorted(cell for cell, _ in marks)
    touched = sorted({next(cap for cap in caps if cap in grid.lattice.neighbours[cell]) for cell in cells})
    because = f"{named(grid, cells)} would be {open_word(grid.board)} beside {named(grid, touched)}"
    return Reason(because, premises=shaded(touched))


def why_no_sum(grid: Grid, other: Sight, after: Outlook, _: list[Mark]) -> Reason:
    if left := choices(after):
        outcome = f"could see only {left} without overshooting, which cannot make its other {other.number - 1}"
    else:
        outcome = "would overshoot in every direction that it had left"
    return Reason(f"{other.label} {outcome}", other.clues, grounds(after), other.lines(grid, after.furthest()))


def why_complete(grid: Grid, other: Sight, after: Outlook, marks: list[Mark]) -> Reason:
    caps = shaded_in(grid, sorted(cell for cell, _ in marks))
    return Reason(f"{other.label} would be complete too, with {caps}", other.clues, seen(after.arms))


def detours(grid: Grid, clue: Sight) -> Iterator[Deduction]:
    """Shading a cell in a clue's line may leave it many ways, but force it further in its other directions."""
    sees = outlook(grid, clue)
    for arm in sees.arms:
        for stop in bits(arm.stops ^ 1 << arm.longest):
            spare = sees.spare - arm.longest + stop
            needs = {
                other: other.longest - spare for other in sees.others(arm) if other.longest - spare > other.shortest
            }
            if not needs:
                break
            cap = arm.cells[stop]
            opens = undecided_in(grid, (cell for other, needed in needs.items() for cell in other.cells[:needed]))
            if spare >= 0 and (failure := fails(grid, Completion((cap,), tuple(opens), is_only=False))):
                yield Deduction(opened([cap]), partial(why_detour, grid, clue, arm, cap, needs, failure))


def why_detour(grid: Grid, clue: Sight, arm: Arm, cap: int, needs: dict[Arm, int], failure: Fails) -> Reason:
    sees = outlook(grid, clue)
    because = f"{shaded_in(grid, [cap])} would leave {clue.label} needing at least {spelled(needs.items())}"
    lines = clue.lines(grid, (needs.get(other, 0) for other in sees.arms))
    sent = Reason(because, clue.clues, blocked(sees.others(arm)), lines)
    return in_turn(sent, upshot(grid, "that", [cap], failure()))
