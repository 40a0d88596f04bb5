"""The puzzle as it is printed: grid, labels, borders and clues."""

from collections.abc import Iterator

from deduce.core.lattice import lattice
from deduce.drawing.inks import Part, label
from deduce.drawing.layout import CELL, HALF, Layout
from deduce.drawing.shapes import box, circle, crosswise, diamond, line, square

OUTLINES = {"circle": (circle, 17), "square": (square, 15.5), "diamond": (diamond, 19)}


def printed(layout: Layout) -> Iterator[Part]:
    """What is the same in every scene: all but the labels and the text of the clues."""
    yield from _grid(layout)
    for letter in layout.puzzle["letters"]:
        x, y = layout.boxes[letter]
        yield Part("table", square(x, y, HALF))
        yield label("corner clue", x, y - HALF - 10, letter)
    for name, glyph in layout.puzzle["clues"].items():
        if (shape := glyph.get("shape", "")) in OUTLINES:
            outline, reach = OUTLINES[shape]
            yield Part("shape", outline(*layout.boxes[name], reach))
        elif shape in ("white", "black"):
            yield Part(shape, circle(*layout.boxes[name], 13))


def axes(layout: Layout, rows: range, cols: range) -> Iterator[Part]:
    """Where the loop joins corners, they are what the text names most, so the labels stand on the lines."""
    shift = 0 if layout.on_corners else HALF
    for row in range(rows.start, rows.stop + layout.on_corners):
        yield label("axis", layout.indent + CELL * cols.start + 14, layout.top + CELL * row + shift, f"r{row + 1}")
    for col in range(cols.start, cols.stop + layout.on_corners):
        yield label("axis", layout.left + CELL * col + shift, CELL * rows.start + 13, f"c{col + 1}")


def clue_text(layout: Layout, name: str, on_dark: bool) -> Part:
    """A clue gives way, to the corner of its cell, to a digit or a line that will need the middle."""
    text, (x, y) = layout.puzzle["clues"][name]["text"], layout.boxes[name]
    if name not in layout.cells.index:
        return label("long clue", x, y, text)
    if layout.digits and not is_given_digit(layout, name):
        return label("small clue", x - 15 + 3 * len(text), y - 11, text)
    if layout.puzzle["loop"] == "cells" and not layout.digits:
        return label("corner clue", x - 14 + 3 * len(text), y - 10, text)
    return label("shaded clue" if on_dark else "long clue" if len(text) > 2 else "clue", x, y, text)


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
