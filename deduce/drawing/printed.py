"""The puzzle as it is printed: grid, labels, borders and clues."""

from collections.abc import Iterator

from deduce.core.lattice import lattice
from deduce.drawing.inks import INKS, Part, breadth, label, stroke
from deduce.drawing.layout import CELL, HALF, LEADING, Layout, side_of, stacked
from deduce.drawing.shapes import OUTLINES, box, circle, crosswise, line, outline, square


def printed(layout: Layout) -> Iterator[Part]:
    """What is the same in every scene: all but the labels, the cipher and the clues."""
    yield from _grid(layout)


def cipher_table(layout: Layout) -> Iterator[Part]:
    for letter in layout.puzzle["letters"]:
        x, y = layout.boxes[letter]
        yield Part("table", square(x, y, HALF))
        yield label("corner clue", x, y - HALF - 11, letter)


def clue(layout: Layout, name: str, on_dark: bool) -> Iterator[Part]:
    if (shape := layout.puzzle["clues"][name].get("shape", "")) in OUTLINES:
        course = outline(shape, *layout.boxes[name], 17)
        yield from (Part("shape tint", line(course)), stroke("shape", course))
    elif shape in ("white", "black"):
        yield Part(shape, circle(*layout.boxes[name], 13))
    yield from _text(layout, name, on_dark)


def _text(layout: Layout, name: str, on_dark: bool) -> Iterator[Part]:
    text, (x, y) = layout.puzzle["clues"][name].get("text", ""), layout.boxes[name]
    if not text:
        return
    if side_of(name):
        lines = stacked(name, text)
        for number, piece in enumerate(lines):
            yield label("long clue", x, y + LEADING * (number - (len(lines) - 1) / 2), piece)
        return
    ink = layout.clue_ink(name)
    if layout.in_corner(name):
        size = INKS[ink].size
        x, y = round(x - HALF + 2 + breadth(text, size) / 2, 1), y - HALF + 3.5 + size * 0.36
    yield label("shaded " * on_dark + ink, x, y, text)


def is_given_digit(layout: Layout, name: str) -> bool:
    return layout.puzzle["clues"].get(name, {}).get("text", "") in map(str, layout.digits)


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
