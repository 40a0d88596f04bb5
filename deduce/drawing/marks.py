"""A solver's marks: shading, dots, digits, pencil marks, lines and crosses."""

from collections.abc import Callable, Iterator
from math import ceil, sqrt

from deduce.core.puzzle import Value
from deduce.core.wording import VISIT, kind_of
from deduce.drawing.inks import Part, label
from deduce.drawing.layout import HALF, Layout
from deduce.drawing.printed import is_given_digit
from deduce.drawing.shapes import Point, circle, cross, hatched, line, square

Values = tuple[Value, ...]


def mark(layout: Layout, name: str, values: Values, tone: str) -> Iterator[Part]:
    """What is known about one place, in the tone "real", "new" or "supposed"."""
    kind = kind_of(name)
    if not values or set(values) == set(layout.puzzle["layers"][kind]) or _is_printed(layout, name, values):
        return
    x, y = layout.centre(name)
    if values == ("line",):
        # A paler line lets digits be read through it, and is not taken for a region's border.
        is_pale = layout.digits or layout.puzzle["regions"]
        yield Part(f"{tone} {'thread' if is_pale else 'line'}", line(layout.ends(name)))
    elif kind == "segment":
        yield from _sign(cross, (x, y), 3, tone)
    elif kind == "visit":
        yield from _visit(layout, name.removeprefix(VISIT), values == ("on",), tone)
    elif values == ("shaded",):
        yield _shade(layout, x, y, tone)
    elif len(values) == 1 and isinstance(values[0], int):
        yield label(f"{tone} digit", x, y, values[0])
    else:
        yield from _unshaded(layout, name, values, tone)
        yield from _pencil(layout, name, values, tone)


def struck(layout: Layout, name: str, values: Values) -> Iterator[Part]:
    """The pencil marks that a step has just ruled out."""
    for digit, (x, y) in _pencil_spots(layout, name).items():
        if digit in values:
            yield label("struck pencil", x, y, digit)
            yield Part("strike", line([(x - 3.5, y + 3.5), (x + 3.5, y - 3.5)]))


def shades_dark(layout: Layout) -> bool:
    """Shading is solid unless a loop has to show on top of it."""
    return layout.puzzle["loop"] is None


def _is_printed(layout: Layout, name: str, values: Values) -> bool:
    """Whether the cell's clue says as much already, as a pearl says that it is on the loop."""
    is_given = set(values) == set(layout.puzzle["givens"].get(name, ())) and values != ("shaded",)
    return is_given_digit(layout, name) or (is_given and name.removeprefix(VISIT) in layout.puzzle["clues"])


def _shade(layout: Layout, x: float, y: float, tone: str) -> Part:
    if tone == "supposed":
        return Part("supposed shade", hatched(x, y, HALF - 4))
    reach = HALF - 4 if tone == "new" else HALF  # Leave its frame showing.
    return Part(f"{tone} {'shade' if shades_dark(layout) else 'wash'}", square(x, y, reach))


def _sign(shape: Callable[[float, float, float], str], centre: Point, reach: float, tone: str) -> Iterator[Part]:
    yield Part(f"{tone} pen", shape(*centre, reach))
    if tone == "supposed":
        yield Part("supposed ring", circle(*centre, 2 * reach + 1))


def _visit(layout: Layout, cell: str, is_on: bool, tone: str) -> Iterator[Part]:
    x, y = layout.node(cell)
    if "cell" in layout.puzzle["layers"]:  # The middle is taken.
        x, y, reach = x + 13, y - 13, 2.25
    else:
        reach = 4.5
    return _sign(circle if is_on else cross, (x, y), reach, tone)


def _unshaded(layout: Layout, name: str, values: Values, tone: str) -> Iterator[Part]:
    if "shaded" in values or "shaded" not in layout.puzzle["layers"][kind_of(name)]:
        return
    if "shaded" not in layout.puzzle["givens"].get(name, ["shaded"]):
        return
    x, y = layout.boxes[name]
    if layout.digits or layout.puzzle["loop"] == "cells":
        yield Part(f"{tone} dot", circle(x - 12, y + 12, 2.2))
    elif name in layout.puzzle["clues"]:
        yield Part("supposed ring" if tone == "supposed" else f"{tone} pen", circle(x, y, 15))
    else:
        yield Part(f"{tone} dot", circle(x, y, 4.5 if tone == "supposed" else 3.5))


def _pencil(layout: Layout, name: str, values: Values, tone: str) -> Iterator[Part]:
    spots = _pencil_spots(layout, name)
    if any(digit not in values for digit in spots):
        yield from (label(f"{tone} pencil", *spots[digit], digit) for digit in values if digit in spots)


def _pencil_spots(layout: Layout, name: str) -> dict[Value, Point]:
    """Each digit has its own spot in a cell, as on a keypad."""
    digits = [value for value in layout.puzzle["layers"][kind_of(name)] if isinstance(value, int)]
    if not digits:
        return {}
    across = ceil(sqrt(len(digits)))
    down = ceil(len(digits) / across)
    crowded = name not in layout.puzzle["letters"] and "shaded" in layout.puzzle["layers"]["cell"]
    wide, tall = (6.5, 8) if crowded else (33 // across, 33 // max(down, 3))
    x, y = layout.boxes[name]
    x, y = (x + 2, y + 2) if crowded else (x, y)  # Clear of a letter in the corner.
    return {
        digit: (x + wide * (number % across - (across - 1) / 2), y + tall * (number // across - (down - 1) / 2))
        for number, digit in enumerate(digits)
    }
