"""Where each named place of a puzzle lies in its picture."""

from deduce.core.lattice import lattice, place_of
from deduce.core.trace import Picture
from deduce.core.wording import VISIT, kind_of
from deduce.drawing.shapes import Point

CELL = 40
HALF = CELL // 2
AXIS = 34
"""Room for the row and column labels."""
OUTSIDE = 34
"""Room for the clues on one side of the grid."""
MARGIN = 12
CIPHER = CELL + 30
"""Room for the table of letters."""


class Layout:
    def __init__(self, puzzle: Picture) -> None:
        self.puzzle = puzzle
        self.rows, self.cols = puzzle["rows"], puzzle["cols"]
        self.cells = lattice(self.rows, self.cols)
        self.on_corners = puzzle["loop"] == "corners"
        self.digits = [value for value in puzzle["layers"].get("cell", ()) if isinstance(value, int)]
        outside = {name: name.rstrip("0123456789") for name in puzzle["clues"] if not place_of(name)}
        room = {side: OUTSIDE * (side in outside.values()) for side in ("top", "right", "bottom", "left")}
        letters = puzzle["letters"]
        needed = AXIS + room["left"] + CELL * self.cols + room["right"] + MARGIN
        self.width = max(needed, CELL * len(letters) + 2 * MARGIN)
        self.indent = (self.width - needed) // 2
        """Centres a grid that is narrower than the cipher under it."""
        self.left, self.top = self.indent + AXIS + room["left"], AXIS - 4 + room["top"]
        self.right, self.bottom = self.left + CELL * self.cols, self.top + CELL * self.rows
        self.height = self.bottom + room["bottom"] + (CIPHER if letters else 0) + MARGIN
        self.boxes: dict[str, Point] = {
            name: (self.left + CELL * col + HALF, self.top + CELL * row + HALF)
            for name, (row, col) in zip(self.cells.names, self.cells.places, strict=True)
        }
        """The centre of each cell, outside clue and letter."""
        self.boxes |= {name: self._beside(side, int(name.removeprefix(side))) for name, side in outside.items()}
        first = (self.width - CELL * len(letters)) // 2 + HALF
        self.boxes |= {name: (first + CELL * place, self.height - MARGIN - HALF) for place, name in enumerate(letters)}

    def node(self, name: str) -> Point:
        """A point of the loop: the centre of a cell, or its top left corner."""
        row, col = place_of(name) or (0, 0)
        inset = 0 if self.on_corners else HALF
        return self.left + CELL * col + inset, self.top + CELL * row + inset

    def ends(self, segment: str) -> list[Point]:
        return [self.node(end) for end in segment.split("-")]

    def centre(self, name: str) -> Point:
        """Of anything that can be marked or cited."""
        if name in self.boxes:
            return self.boxes[name]
        if kind_of(name) == "segment":
            (x1, y1), (x2, y2) = self.ends(name)
            return (x1 + x2) / 2, (y1 + y2) / 2
        return self.node(name.removeprefix(VISIT))

    def spots(self) -> dict[str, dict[str, Point]]:
        """Everything that can be pointed at in a browser, by kind and name."""
        layers = self.puzzle["layers"]
        nodes = lattice(self.rows + self.on_corners, self.cols + self.on_corners)
        joined = [(node, other) for node in nodes.cells for other in nodes.neighbours[node] if node < other]
        segments = [f"{nodes.names[node]}-{nodes.names[other]}" for node, other in joined]
        named = {
            "cell": self.cells.names,
            "letter": self.puzzle["letters"],
            "outside": [name for name in self.puzzle["clues"] if not place_of(name)],
            "segment": segments if "segment" in layers else [],
        }
        spots = {kind: {name: self.centre(name) for name in names} for kind, names in named.items()}
        return spots | {"node": {name: self.node(name) for name in nodes.names}}

    def _beside(self, side: str, number: int) -> Point:
        along, gap = CELL * number - HALF, OUTSIDE // 2 + 2
        return {
            "top": (self.left + along, self.top - gap),
            "bottom": (self.left + along, self.bottom + gap),
            "left": (self.left - gap, self.top + along),
            "right": (self.right + gap, self.top + along),
        }[side]
