"""What picks out an argument: its clues, premises and new marks, and its witness."""

from collections.abc import Iterator

from deduce.core.trace import Witness
from deduce.core.wording import kind_of
from deduce.drawing.inks import Part, label
from deduce.drawing.layout import HALF, Layout
from deduce.drawing.printed import sides
from deduce.drawing.shapes import Point, brackets, circle, flag, line, square


def cited(layout: Layout, name: str) -> Iterator[Part]:
    x, y = layout.centre(name)
    reach = HALF - 5 if layout.on_corners else HALF - 2
    yield Part("cited", square(x, y, reach))
    yield Part("cited frame", brackets(x, y, reach))


def premise(layout: Layout, name: str, is_line: bool) -> Iterator[Part]:
    if kind_of(name) == "segment":
        yield Part("premise band", _band(layout, name, is_line))
    else:
        x, y = layout.centre(name)
        yield Part("premise", square(x, y, HALF))
        yield Part("premise flag", flag(x, y, HALF - 1))


def new(layout: Layout, name: str, is_line: bool) -> Iterator[Part]:
    if kind_of(name) == "segment":
        yield from (Part(ink, _band(layout, name, is_line)) for ink in ("new casing", "new band"))
    else:
        yield Part("new", square(*layout.centre(name), HALF))
        yield Part("new frame", square(*layout.centre(name), HALF - 1))


def wrong(layout: Layout, name: str) -> Iterator[Part]:
    x, y = layout.centre(name)
    if kind_of(name) == "segment":
        yield Part("wrong frame", circle(x, y, 10))
        x, y = x + 10, y - 10
    else:
        yield Part("wrong", square(x, y, HALF))
        yield Part("wrong frame", square(x, y, HALF - 1))
        x, y = x + HALF - 3, y - HALF + 3
    yield Part("badge", circle(x, y, 7))
    yield label("alarm", x, y, "!")


def witnessed(layout: Layout, witness: Witness) -> Iterator[Part]:
    for start, end in witness.get("sight", ()):
        yield from _sight(layout.centre(start), layout.centre(end))
    if wall := witness.get("wall"):
        yield _wall(layout, wall)
    yield from _area(layout, witness.get("area", []), "area")
    yield from _area(layout, witness.get("other", []), "other")
    for name in witness.get("nodes", ()):
        yield Part("node", circle(*layout.node(name), 11 if layout.on_corners else 17))
    yield from (Part("path", line(layout.ends(segment))) for segment in witness.get("path", ()))
    for segment in witness.get("boundary", ()):
        x, y = layout.centre(segment)
        yield Part("boundary", line((x + end_y - y, y + end_x - x) for end_x, end_y in layout.ends(segment)))


def _band(layout: Layout, segment: str, is_line: bool) -> str:
    return line(layout.ends(segment) if is_line else [layout.centre(segment)] * 2)


def _sight(start: Point, end: Point) -> Iterator[Part]:
    """An arrow from the edge of a clue to the far side of the last cell that it takes in."""
    if start == end:
        return
    (x, y), (end_x, end_y) = start, end
    across, down = (end_x > x) - (end_x < x), (end_y > y) - (end_y < y)
    tip = end_x + 18 * across, end_y + 18 * down
    barbs = [(tip[0] - 5 * across + way * down, tip[1] - 5 * down + way * across) for way in (-5, 5)]
    yield Part("sight", line([(x + 16 * across, y + 16 * down), tip]) + line([barbs[0], tip, barbs[1]]))


def _wall(layout: Layout, cells: list[str]) -> Part:
    points = [layout.centre(name) for name in cells]
    if len(cells) == 1 or cells[0] != cells[-1]:
        points = [*_to_border(layout, *points[0])[:1], *points, *_to_border(layout, *points[-1])[-1:]]
    return Part("wall", line(points))


def _to_border(layout: Layout, x: float, y: float) -> list[Point]:
    """Where a cell on the rim meets the border."""
    beside: list[Point] = [(edge, y) for edge in (layout.left, layout.right) if abs(edge - x) == HALF]
    return beside + [(x, edge) for edge in (layout.top, layout.bottom) if abs(edge - y) == HALF]


def _area(layout: Layout, names: list[str], ink: str) -> Iterator[Part]:
    cells = {layout.cells.index[name] for name in names if name in layout.cells.index}
    for cell in sorted(cells):
        yield Part(ink, square(*layout.boxes[layout.cells.names[cell]], HALF))
        yield from (Part(f"{ink} edge", side) for side in sides(layout, cell, lambda other: other not in cells))
