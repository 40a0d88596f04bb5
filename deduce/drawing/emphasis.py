"""What picks out an argument: its clues, premises and new marks, and its witness."""

from collections.abc import Iterator

from deduce.core.trace import Witness
from deduce.drawing.inks import Part, label, stroke
from deduce.drawing.layout import HALF, Layout
from deduce.drawing.shapes import Point, around, arrow, box, brackets, circle, crosswise, flag, line, outline, square

INSET = 1.5


def cited(layout: Layout, clue: str) -> Iterator[Part]:
    for name in layout.covered(clue):
        x, y = layout.centre(name)
        wide, tall = (reach - (5 if layout.on_corners else 1) for reach in layout.reach(name))
        yield Part("cited", box(*around(x, y, wide, tall)))
        yield Part("cited frame", brackets(x, y, wide, tall))


def premise(layout: Layout, name: str, is_line: bool) -> Iterator[Part]:
    if layout.on_edge(name):
        yield _band(layout, "premise band", name, is_line)
    else:
        x, y = layout.centre(name)
        yield Part("premise", square(x, y, HALF))
        yield Part("premise flag", flag(x, y, HALF - 1))


def framed(layout: Layout, name: str, is_line: bool, role: str = "new") -> Iterator[Part]:
    if layout.on_edge(name):
        yield from (_band(layout, f"{role} {ink}", name, is_line) for ink in ("casing", "band"))
    else:
        yield Part(role, square(*layout.centre(name), HALF))
        yield Part(f"{role} frame", square(*layout.centre(name), HALF - 0.5))


def assumed(layout: Layout, name: str, is_line: bool) -> Iterator[Part]:
    yield from framed(layout, name, is_line, "assumed")
    yield from _badge(layout, name, "assumed badge", "if", 1)


def wrong(layout: Layout, name: str) -> Iterator[Part]:
    x, y = layout.centre(name)
    if layout.on_edge(name):
        yield stroke("wrong frame", outline("circle", x, y, 10))
    else:
        wide, tall = (reach - 5 * layout.on_corners for reach in layout.reach(name))  # Clear of the loop.
        yield Part("wrong", box(*around(x, y, wide, tall)))
        yield Part("wrong frame", box(*around(x, y, wide - 0.5, tall - 0.5)))
    yield from _badge(layout, name, "badge", "!", -1)


def _badge(layout: Layout, name: str, ink: str, text: str, way: int) -> Iterator[Part]:
    """At a right-hand corner of a box, or towards one end of an edge: `way` is -1 for the first and 1 for the other."""
    x, y = layout.centre(name)
    if layout.on_edge(name):
        # Cell centres may hold writing, so there it stands on the border that the edge crosses.
        ends = layout.ends(name) if layout.on_corners else crosswise(*layout.ends(name))
        end_x, end_y = max(ends)
        x, y = x + 0.7 * way * (end_x - x), y + 0.7 * way * (end_y - y)
    else:
        wide, tall = layout.reach(name)
        x, y = x + wide - 2, y + way * (tall - 2)
    yield Part(ink, circle(x, y, 7))
    yield label("alarm", x, y, text)._replace(room=None)  # It lies on top of everything.


def witnessed(layout: Layout, witness: Witness, clues: frozenset[str]) -> Iterator[Part]:
    for start, end in witness.get("sight", ()):
        yield from _sight(layout.centre(start), layout.centre(end))
    if wall := witness.get("wall"):
        yield _wall(layout, wall)
    yield from _area(layout, witness.get("area", []), "area")
    yield from _area(layout, witness.get("other", []), "other")
    for name in witness.get("nodes", ()):
        if layout.on_corners or name not in clues:  # A cited clue stands out already.
            yield stroke("node", outline("circle", *layout.node(name), 11 if layout.on_corners else 17))
    yield from (layout.along("path", segment) for segment in witness.get("path", ()))
    yield from (_boundary(layout, segment) for segment in witness.get("boundary", ()))


def _band(layout: Layout, ink: str, segment: str, is_line: bool) -> Part:
    return layout.along(ink, segment) if is_line else Part(ink, line([layout.centre(segment)] * 2))


def _sight(start: Point, end: Point) -> Iterator[Part]:
    """An arrow from the edge of a clue to the far side of the last cell that it takes in."""
    if start == end:
        return
    (x, y), (end_x, end_y) = start, end
    across, down = (end_x > x) - (end_x < x), (end_y > y) - (end_y < y)
    yield stroke("sight", *arrow((x + 16 * across, y + 16 * down), (end_x + 18 * across, end_y + 18 * down), 5))


def _wall(layout: Layout, cells: list[str]) -> Part:
    points = [layout.centre(name) for name in cells]
    if len(cells) == 1 or cells[0] != cells[-1]:
        points = [*_to_border(layout, *points[0])[:1], *points, *_to_border(layout, *points[-1])[-1:]]
    return stroke("wall", tuple(points))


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
    cells = [name for name in names if name in layout.cells.index]
    yield from (Part(ink, square(*layout.boxes[name], HALF)) for name in cells)
    yield from (stroke(f"{ink} edge", side) for side in layout.outline(cells, INSET))
