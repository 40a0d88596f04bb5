"""What picks out an argument: its clues, premises and new marks, and its witness."""

from collections.abc import Iterator

from deduce.core.lattice import HEADINGS
from deduce.core.trace import Witness
from deduce.core.wording import kind_of
from deduce.drawing.inks import Part, label
from deduce.drawing.layout import HALF, Layout
from deduce.drawing.shapes import Point, brackets, circle, crosswise, flag, line, square

INSET = 2.5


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


def witnessed(layout: Layout, witness: Witness, clues: frozenset[str]) -> Iterator[Part]:
    for start, end in witness.get("sight", ()):
        yield from _sight(layout.centre(start), layout.centre(end))
    if wall := witness.get("wall"):
        yield _wall(layout, wall)
    yield from _area(layout, witness.get("area", []), "area")
    yield from _area(layout, witness.get("other", []), "other")
    for name in witness.get("nodes", ()):
        if layout.on_corners or name not in clues:  # A cited clue stands out already.
            yield Part("node", circle(*layout.node(name), 11 if layout.on_corners else 17))
    yield from (Part("path", line(layout.ends(segment))) for segment in witness.get("path", ()))
    yield from (_boundary(layout, segment) for segment in witness.get("boundary", ()))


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


def _boundary(layout: Layout, segment: str) -> Part:
    """It stops just outside the grid, short of the labels."""
    low_x, high_x, low_y, high_y = layout.left - 9, layout.right + 9, layout.top - 9, layout.bottom + 9
    ends = crosswise(*layout.ends(segment))
    return Part("boundary", line((min(max(x, low_x), high_x), min(max(y, low_y), high_y)) for x, y in ends))


def _area(layout: Layout, names: list[str], ink: str) -> Iterator[Part]:
    """A tint, outlined a little way inside so that the outline is not taken for a border or for the loop."""
    cells = {layout.cells.index[name] for name in names if name in layout.cells.index}

    def has(cell: int, down: int, across: int) -> bool:
        return layout.cells.shift(cell, down, across) in cells

    for cell in sorted(cells):
        x, y = layout.boxes[layout.cells.names[cell]]
        yield Part(ink, square(x, y, HALF))
        for down, across in HEADINGS:
            if has(cell, down, across):
                continue
            ends = []
            for way in (-1, 1):
                # Along the side, the outline turns in, goes straight on, or turns out.
                on_down, on_across = way * across, way * down
                turn = has(cell, down + on_down, across + on_across) if has(cell, on_down, on_across) else -1
                out, along = HALF - INSET, HALF + INSET * turn
                ends.append((x + across * out + on_across * along, y + down * out + on_down * along))
            yield Part(f"{ink} edge", line(ends))
