"""The puzzle as it is printed: grid, labels, borders and clues."""

from collections.abc import Iterator

from deduce.core.lattice import HEADINGS, lattice
from deduce.core.trace import Overlay
from deduce.drawing.inks import INKS, Part, breadth, label, stroke
from deduce.drawing.layout import CELL, HALF, LEADING, Layout, is_line, side_of, stacked
from deduce.drawing.shapes import OUTLINES, around, arrow, box, circle, crosswise, line, outline, square

ARROWS = ("up", "right", "down", "left")
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


def printed(layout: Layout) -> Iterator[Part]:
    """What is the same in every scene: all but the labels, the cipher and the clues."""
    yield from _grid(layout)
    for lying in layout.overlays:
        yield from _overlay(layout, lying)


def cipher_table(layout: Layout) -> Iterator[Part]:
    for letter in layout.puzzle["letters"]:
        x, y = layout.boxes[letter]
        yield Part("table", square(x, y, HALF))
        yield label("corner clue", x, y - HALF - 11, letter)


def clue(layout: Layout, name: str, on_dark: bool) -> Iterator[Part]:
    """`on_dark` says that a mark has made its cell dark."""
    glyph, (x, y) = layout.puzzle["clues"][name], layout.boxes[name]
    shape, text = glyph.get("shape", ""), glyph.get("text", "")
    if shape in OUTLINES:
        course = outline(shape, x, y, 17)
        yield from (Part("shape tint", line(course)), stroke("shape", course))
    elif shape in ("white", "black"):
        yield Part(shape, circle(x, y, 15.5 if text else 13))
    elif shape == "wall":
        yield Part("solid", square(x, y, HALF))
    shade = "shaded " * (on_dark or shape in ("black", "wall"))
    if heading := glyph.get("arrow"):
        down, across = HEADINGS[ARROWS.index(heading)]
        # It stands above or to the right of whatever is written in the middle, which moves away to make room.
        aside_x, aside_y = (abs(down), -abs(across)) if text or layout.digits else (0, 0)
        at_x, at_y = x + 13 * aside_x, y + 13 * aside_y
        ends = ((at_x + way * across, at_y + way * down) for way in (-11, 11))
        room = around(at_x, at_y, 4.5 + 7.5 * abs(across), 4.5 + 7.5 * abs(down))
        yield Part(shade + "arrow", "".join(map(line, arrow(next(ends), next(ends), 3.5))), room)
        x, y = x - 4 * aside_x, y - 4 * aside_y
    if side_of(name):
        lines = stacked(name, text)
        for number, piece in enumerate(lines):
            yield label("long clue", x, y + LEADING * (number - (len(lines) - 1) / 2), piece)
    elif layout.in_corner(name):
        yield _in_corner(layout, name, text, shade)
    elif text:
        ink = layout.clue_ink(name)
        yield label("wall clue" if shape == "wall" and ink == "clue" else shade + ink, x, y, text)


def _overlay(layout: Layout, lying: Overlay) -> Iterator[Part]:
    """A line is a broad, pale band, so that digits can be written on it."""
    points = [layout.boxes[name] for name in lying["cells"]]
    if not is_line(lying):
        yield from (stroke("cage", side) for side in layout.outline(lying["cells"], 3.5))
    else:
        yield Part("tube", line(points))
        if lying["kind"] == "thermo":
            yield Part("tube bulb", circle(*points[0], 16.5))


def overlay_text(layout: Layout, lying: Overlay, on_dark: bool) -> Part:
    """Numbers that start in one cell each take the free corner nearest to where their other cells lie."""
    cell, corner = lying["cells"][0], CORNERS[0]
    sharing = [other for other in layout.overlays if other["text"] and other["cells"][0] == cell]
    free = list(CORNERS)
    for other in sharing[: sharing.index(lying) + 1] if sharing[1:] else ():
        (x, y), (to_x, to_y) = layout.boxes[cell], layout.boxes[other["cells"][-1]]
        corner = max(free or CORNERS, key=lambda way: way[0] * (to_x - x) + way[1] * (to_y - y))
        free = [way for way in free if way != corner]
    return _in_corner(layout, cell, lying["text"], "shaded " * on_dark, corner)


def _in_corner(layout: Layout, cell: str, text: str, shade: str, corner: tuple[int, int] = CORNERS[0]) -> Part:
    (x, y), size = layout.boxes[cell], INKS[layout.corner_ink].size
    x, y = x + corner[0] * (HALF - 2 - breadth(text, size) / 2), y + corner[1] * (HALF - 3.5 - size * 0.36)
    return label(shade + layout.corner_ink, round(x, 1), round(y, 1), text)


def _grid(layout: Layout) -> Iterator[Part]:
    width, height = CELL * layout.cols, CELL * layout.rows
    rule = "faint rule" if layout.on_corners else "rule"
    yield from (Part(rule, f"M{layout.left} {y}h{width}") for y in range(layout.top, layout.bottom + 1, CELL))
    yield from (Part(rule, f"M{x} {layout.top}v{height}") for x in range(layout.left, layout.right + 1, CELL))
    if layout.on_corners:
        for corner in lattice(layout.rows + 1, layout.cols + 1).names:
            yield Part("corner", square(*layout.node(corner), 2))
    else:
        yield Part("border", box(layout.left, layout.top, width, height))
    yield from _borders(layout)


def _borders(layout: Layout) -> Iterator[Part]:
    regions = layout.puzzle["regions"]
    for cell, region in enumerate(regions):
        for other in layout.cells.neighbours[cell]:
            if other > cell and regions[other] != region:
                ends = (layout.boxes[layout.cells.names[end]] for end in (cell, other))
                yield Part("border", line(crosswise(*ends)))
