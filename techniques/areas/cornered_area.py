from collections.abc import Iterator
from functools import cache, partial, reduce
from operator import and_, or_

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.grid import Grid
from deduce.core.layer import Mark, bits
from deduce.core.lookahead import Failure, Stroke, look_ahead
from deduce.core.technique import Example, technique
from deduce.core.wording import listed
from deduce.rules.areas.area import Areas, Sized, each_colour
from deduce.rules.areas.reach import Reach, beyond_all, clue_reaches, reaches, rivals_of
from deduce.rules.shading.cells import named
from deduce.rules.shading.supposing import if_short, supposing

from .finishing import Choice, choices, drawn
from .ripples import ripples
from .shortfalls import shortfall

EXAMPLE = Example("nurikabe", grid=". . . . . / . . . 6 . / 3 . . . . / . . . . . / . 3 . . .", finds="shaded: r4c1")

MOST_WAYS = 3


@technique(tier=4, needs=Sized, on=each_colour, example=EXAMPLE, lookahead=True, cost=150)
def cornered_area(grid: Grid, colour: int) -> Iterator[Deduction]:
    """A mark is wrong if it leaves an area only a few shapes, and each of them spoils its surroundings.

    Suppose that an area is kept out of a cell, or sent to one that only it can reach, so that three shapes at most
    are left. Pencil in each with its wall. It may cut that wall off, fill a 2x2 block or crowd a neighbour, at once
    or after the one move that it forces.
    """
    areas = grid.tracker(Areas, colour)
    every, failure_of = choices(grid, areas), cache(partial(failure, grid, reaches(grid, areas)))
    for most in range(1, MOST_WAYS + 1):
        for choice in every:
            # A wall or an errand takes as long to tell as a way does.
            spare = MOST_WAYS - most - len(choice.reach.limits)
            fails = partial(failure_of, choice.reach, limits=int(spare >= most))
            for mark, shapes in suppositions(choice) if spare >= 0 else ():
                if len(shapes) == most and all(map(fails, shapes)):
                    failures = {shape: found for shape in shapes if (found := fails(shape))}
                    yield Deduction([(mark[0], ~mark[1])], partial(why, grid, choice, mark, failures))


def suppositions(choice: Choice) -> Iterator[tuple[Mark, list[int]]]:
    """Each mark, with the shapes that it would leave."""
    areas, area, *_ = choice.reach
    for cell in bits(reduce(or_, choice.shapes, 0) & ~areas.sure):
        yield (cell, ~areas.colour), [shape for shape in choice.shapes if not shape >> cell & 1]
        if (area.border | choice.alone) >> cell & 1:
            yield (cell, areas.colour), [shape for shape in choice.shapes if shape >> cell & 1]


def failure(grid: Grid, neighbours: list[Reach], reach: Reach, shape: int, limits: int) -> Failure | None:
    fails = look_ahead(grid, partial(strokes, grid, neighbours, reach, shape, limits)).failure
    return found if fails and if_short(found := fails()) else None


def strokes(grid: Grid, neighbours: list[Reach], reach: Reach, shape: int, limits: int) -> Iterator[Stroke]:
    areas = reach.areas
    new = (shape | grid.lattice.border(shape)) & areas.free & ~areas.sure
    yield from drawn(grid, reach, shape)
    yield from ripples(grid, areas, new)
    yield from shortfall(grid, areas, neighbours, new | shape, limits)


def why(grid: Grid, choice: Choice, mark: Mark, failures: dict[int, Failure]) -> Reason:
    (areas, area, *_), (cell, colour) = choice.reach, mark
    common, label = reduce(and_, failures), areas.label(area)
    ways = {choice.name(grid, shape & ~common): found for shape, found in failures.items()}
    taken = [named(grid, bits(cells))] if (cells := common & ~areas.sure & ~(1 << cell)) else []
    taken += [listed(ways, "or")] if len(ways) > 1 else []
    takes = f"have to take {', and '.join(taken)}" if taken else "be complete"
    parts = []
    if colour == areas.colour and not area.border >> cell & 1:
        label, because = "it", f"only {label} [can|could] get to {grid.names[cell]}"
        parts += beyond_all(grid, rivals_of(choice.reach, clue_reaches(grid, areas)), because, 1 << cell)
    parts.append(choice.reason(grid, f"{supposing(grid, mark)}, {'it' if choice.errand else label} would {takes}"))
    for told in dict.fromkeys(found.told for found in ways.values()):
        alike = {way: found for way, found in ways.items() if found.told == told}
        first, *rest = alike.values()
        opening = f"with {listed(alike, 'or')}," if len(alike) < len(ways) else "each way," if rest else "then"
        parts += [first.reason(f"{opening} {told}"), *(found.reason("") for found in rest)]
    return in_turn(*parts)
