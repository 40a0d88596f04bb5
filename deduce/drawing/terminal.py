"""A scene in characters. Colour only repeats what brackets and line weights already say."""

from typing import NamedTuple

from rich.text import Text

from deduce.core.lattice import DOWN, HEADINGS, LEFT, RIGHT, UP, cell_name
from deduce.core.puzzle import Value
from deduce.core.wording import VISIT, Vocabulary
from deduce.drawing.scene import Scene

SHAPES = {"circle": "○", "square": "□", "diamond": "◇", "white": "○", "black": "●"}
SHADE, OPEN, ON, OFF, UNDECIDED, BOUNDARY = "█", "▫", "•", "░", "·", "~"
SMALL = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# Indexed by a bit for each heading: up 1, right 2, down 4, left 8.
LINE_JOINTS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
BORDER_JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
FAINT = "dim"
TINTS = {"area": "on grey23", "other": "on dark_blue"}


class Look(NamedTuple):
    """How something is picked out."""

    meaning: str
    style: str
    brackets: str
    strokes: str = "━┃┿×"  # noqa: RUF001
    """A line across, a line down, a line across a region's border, and a cross."""


PLAIN = Look("", "", "")
WRONG = Look("look here", "bold red", "!!", "!!!!")
SUPPOSED = Look("supposed", "bold magenta", "{}", "┅┇┅x")
NEW = Look("new", "bold green", "[]", "═║╪X")
USED = Look("used in the argument", "bold cyan", "()")


def draw(scene: Scene) -> Text:
    return Drawing(scene).text()


class Drawing:
    """Cells, with gutters between them where lines or borders need the room."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.puzzle = scene, scene.puzzle
        self.key: dict[str, str] = {}
        """What each symbol in this drawing means."""
        self._words = Vocabulary(self.puzzle["layers"], self.puzzle["words"])
        self._marks = {**scene.marks, **scene.supposed}
        self._canvas: dict[int, dict[int, tuple[str, str]]] = {}
        self.rows, self.cols = scene.window or (range(self.puzzle["rows"]), range(self.puzzle["cols"]))
        self.on_corners = self.puzzle["loop"] == "corners"
        self.tall = bool(self.puzzle["loop"]) and 1 in self.puzzle["layers"].get("cell", ())
        """A cell with a clue, a digit and a line takes two rows of text."""
        self.faces = {(row, col): self._face(cell_name(row, col)) for row in self.rows for col in self.cols}
        self.width = 5 if self.tall else 2 + max(len(face) or 1 for face in self.faces.values())
        self.xs = self._offsets(self.cols, self.width, 3, [self._gutter(None, col) for col in self.cols])
        self.ys = self._offsets(self.rows, 1 + self.tall, 2, [self._gutter(row, None) for row in self.rows])
        self._draw_borders()
        for row, col in self.faces:
            self._draw_ground(row, col)
        if self.puzzle["loop"]:
            self._draw_loop()
        for row, col in self.faces:
            self._draw_face(row, col)
        self._draw_margins()

    def text(self) -> Text:
        lines = []
        for _, row in sorted(self._canvas.items()):
            line = Text()
            for x in range(max(row) + 1):
                line.append(*row.get(x, (" ", "")))
            line.rstrip()
            lines.append(line)
        return Text("\n", no_wrap=True, overflow="ignore").join([*lines, *self._cipher()])

    def _put(self, y: int, x: int, text: str, style: str = "") -> None:
        self._canvas.setdefault(y, {}).update((x + offset, (char, style)) for offset, char in enumerate(text))

    def _put_picked(self, y: int, x: int, text: str, look: Look, style: str = "") -> None:
        """Text that starts at x, with any brackets outside it."""
        if look.brackets:
            self.key[" ".join(look.brackets)] = look.meaning
            text, x = text.join(look.brackets), x - 1
        self._put(y, x, text, f"{style} {look.style}".strip())

    def _look(self, *marks: str, clue: str = "") -> Look:
        scene = self.scene
        if not scene.wrong.isdisjoint([*marks, clue]):
            return WRONG
        if any(name in scene.supposed for name in marks):
            return SUPPOSED
        if not scene.new.isdisjoint(marks):
            return NEW
        return USED if clue in scene.clues or not scene.premises.isdisjoint(marks) else PLAIN

    # Layout

    def _region(self, row: int, col: int) -> object:
        """Borders are drawn between cells for which this differs."""
        if not (0 <= row < self.puzzle["rows"] and 0 <= col < self.puzzle["cols"]):
            return None
        if self.tall:
            return row, col
        return self.puzzle["regions"][row * self.puzzle["cols"] + col] if self.puzzle["regions"] else 0

    def _gutter(self, row: int | None, col: int | None) -> bool:
        """Whether there is a gap before this row or column."""
        if self.puzzle["loop"]:
            return True
        if row is not None:
            return any(self._region(row - 1, col) != self._region(row, col) for col in self.cols)
        return col is not None and any(self._region(row, col - 1) != self._region(row, col) for row in self.rows)

    @staticmethod
    def _offsets(lines: range, size: int, margin: int, gutters: list[bool]) -> dict[int, int]:
        """Where each row or column starts, and where the one after the last would."""
        offsets = {lines.start: margin + 1}
        for line, gutter in zip(lines, [*gutters[1:], True], strict=True):
            offsets[line + 1] = offsets[line] + size + gutter
        return offsets

    def _node(self, row: int, col: int) -> tuple[int, int]:
        """Where the loop turns, and where the labels of its row and column point."""
        if self.on_corners:
            return self.ys[row] - 1, self.xs[col] - 1
        return self.ys[row] + self.tall, self.xs[col] + (self.width - 1) // 2

    def _draw_borders(self) -> None:
        if self.on_corners:
            return
        for row, y in self.ys.items():
            for col, x in self.xs.items():
                around = [self._region(row - up, col - left) for up, left in ((1, 1), (1, 0), (0, 0), (0, 1))]
                arms = [around[heading] != around[(heading + 1) % 4] for heading in range(4)]
                if arms[RIGHT] and col in self.cols:
                    self._put(y - 1, x, "─" * self.width, FAINT)
                for down in range(1 + self.tall) if arms[DOWN] and row in self.rows else ():
                    self._put(y + down, x - 1, "│", FAINT)
                if any(arms) and x - 1 - self.xs.get(col - 1, -9) >= self.width and y - self.ys.get(row - 1, -9) > 1:
                    self._put(y - 1, x - 1, _joint(BORDER_JOINTS, arms), FAINT)

    # Cells

    def _clue(self, name: str) -> str:
        glyph = self.puzzle["clues"].get(name, {})
        return SHAPES.get(glyph.get("shape", ""), "") + glyph.get("text", "")

    def _face(self, name: str) -> str:
        """What is written in the middle of a cell."""
        values = self._marks.get(name, ())
        if self.tall:
            return self._state(values) or self._visit(name)
        clue, given = self._clue(name), list(values) == self.puzzle["givens"].get(name)
        return clue + ("" if clue and given else self._state(values)) + self._visit(name)

    def _state(self, values: tuple[Value, ...]) -> str:
        if values == ("shaded",):
            self.key[SHADE] = self._words.state("cell", values)
            return "" if self.tall else SHADE
        if not values or "shaded" in values:
            return ""
        if isinstance(values[0], int) and len(values) <= (3 if self.tall else 5):
            return self._digits(values)
        unshaded = tuple(value for value in self.puzzle["layers"]["cell"] if value != "shaded")
        if len(unshaded) == len(self.puzzle["layers"]["cell"]):
            return ""
        self.key[OPEN] = self._words.state("cell", unshaded)
        return OPEN

    def _digits(self, values: tuple[Value, ...]) -> str:
        if len(values) == 1:
            return str(values[0])
        self.key["₁₂"] = "candidates"
        return "".join(map(str, values)).translate(SMALL)

    def _visit(self, name: str) -> str:
        values = self._marks.get(VISIT + name)
        if not values or VISIT + name in self.puzzle["givens"] or any(self._arms(name)):
            return ""
        symbol = ON if values == ("on",) else OFF
        self.key[symbol] = self._words.state("visit", values)
        return symbol

    def _tint(self, name: str) -> str:
        witness = self.scene.witness or {}
        return TINTS["area"] if name in witness.get("area", ()) else TINTS["other"] * (name in witness.get("other", ()))

    def _draw_ground(self, row: int, col: int) -> None:
        name = cell_name(row, col)
        fill = SHADE if self._marks.get(name) == ("shaded",) and (self.tall or self.faces[row, col] == SHADE) else " "
        for down in range(1 + self.tall):
            self._put(self.ys[row] + down, self.xs[col], fill * self.width, self._tint(name))

    def _draw_face(self, row: int, col: int) -> None:
        name, face = cell_name(row, col), self.faces[row, col]
        y, middle = self.ys[row] + self.tall, self.xs[col] + (self.width - 1) // 2
        joint = _joint(LINE_JOINTS, self._arms(name)).strip() if self.puzzle["loop"] == "cells" else ""
        marks = [name] if joint else [name, VISIT + name]
        look = self._look(*marks, clue="" if self.tall else name)
        style = self._tint(name) + (" bold" if name in self.puzzle["clues"] else "")
        if not face:
            shaded = self._marks.get(name) == ("shaded",)
            face = joint or (SHADE if shaded else " " if self.on_corners or self.tall else UNDECIDED)
        self._put_picked(y, middle - (len(face) - 1) // 2, face, look, style)
        if self.tall and (clue := self._clue(name)):
            self._put_picked(y - 1, self.xs[col] + 1, clue, self._look(clue=name), "bold")

    # The loop

    def _arms(self, node: str) -> list[bool]:
        return [self._marks.get(_segment(node, heading)) == ("line",) for heading in range(4)]

    def _draw_loop(self) -> None:
        rows, cols = (self.ys, self.xs) if self.on_corners else (self.rows, self.cols)
        for row in rows:
            for col in cols:
                for heading in range(4):
                    inside = row + HEADINGS[heading][0] in rows and col + HEADINGS[heading][1] in cols
                    if inside and heading in (RIGHT, DOWN):
                        self._draw_segment(row, col, heading)
                if self.on_corners:
                    joint = _joint(LINE_JOINTS, self._arms(cell_name(row, col))).strip()
                    self._put(*self._node(row, col), joint or UNDECIDED, "" if joint else FAINT)

    def _draw_segment(self, row: int, col: int, heading: int) -> None:
        name = _segment(cell_name(row, col), heading)
        values, look = self._marks.get(name), self._look(name)
        across, down, through, cross = tuple(look.strokes)
        y, x = self._node(row, col)
        last_y, last_x = self._node(row + HEADINGS[heading][0], col + HEADINGS[heading][1])
        if self.on_corners:
            middle = (y + last_y) // 2, (x + last_x) // 2
        else:
            middle = (y, self.xs[col + 1] - 1) if heading == RIGHT else (self.ys[row + 1] - 1, x)
        if values == ("line",):
            self._put(y, x + 1, across * (last_x - x - 1), look.style)
            for between in range(y + 1, last_y):
                self._put(between, x, down, look.style)
            if heading == RIGHT and not self.on_corners and self._region(row, col) != self._region(row, col + 1):
                self._put(*middle, through, look.style)
        elif values or look is WRONG:
            self._put(*middle, cross, look.style or FAINT)
        elif name in (self.scene.witness or {}).get("boundary", ()):
            self._put(*middle, BOUNDARY, USED.style)
            self.key[BOUNDARY] = "where the boundary may be crossed"
        if values:
            symbol = across if values == ("line",) else cross
            picked = f" ({look.meaning})" if look.strokes != PLAIN.strokes else ""
            self.key[symbol] = self._words.state("segment", values) + picked

    # Round the grid

    def _draw_margins(self) -> None:
        top, left = self.ys[self.rows.start] - 1, self.xs[self.cols.start] - 1
        bottom, right = self.ys[self.rows.stop] - 1, self.xs[self.cols.stop] - 1
        for col in self.xs if self.on_corners else self.cols:
            x = self._node(self.rows.start, col)[1]
            self._put(top - 2, x - (col >= 9 and self.width > 3), str(col + 1), FAINT)
            self._draw_outside(f"top{col + 1}", top - 1, x)
            self._draw_outside(f"bottom{col + 1}", bottom + 1, x)
        for row in self.ys if self.on_corners else self.rows:
            self._put(self._node(row, self.cols.start)[0], 0, f"{row + 1:>2}", FAINT)
            self._draw_outside(f"left{row + 1}", self.ys[row], left - len(self._clue(f"left{row + 1}")))
            self._draw_outside(f"right{row + 1}", self.ys[row], right + 1)

    def _draw_outside(self, name: str, y: int, x: int) -> None:
        if clue := self._clue(name):
            self._put_picked(y, x, clue, self._look(clue=name), "bold")

    def _cipher(self) -> list[Text]:
        """The letters, five to a line, each with the digits that it may still stand for."""
        letters, lines = self.puzzle["letters"], []
        for start in range(0, len(letters), 5):
            line = Text("   ")
            for letter in letters[start : start + 5]:
                look = self._look(letter)
                line.append(self._letter(letter).join(look.brackets or "  ").ljust(14), look.style)
            line.rstrip()
            lines.append(line)
        return lines

    def _letter(self, letter: str) -> str:
        values = self.scene.possible(letter)
        ruled_out = [str(value) for value in self.puzzle["layers"]["letter"] if value not in values]
        if 0 < len(ruled_out) <= 2:
            return f"{letter}≠{','.join(ruled_out)}"
        return f"{letter}={self._digits(values) if ruled_out else '?'}"


def _segment(node: str, heading: int) -> str:
    row, col = (int(number) - 1 for number in node[1:].split("c"))
    other = cell_name(row + HEADINGS[heading][0], col + HEADINGS[heading][1])
    return f"{other}-{node}" if heading in (UP, LEFT) else f"{node}-{other}"


def _joint(joints: str, arms: list[bool]) -> str:
    return joints[sum(1 << heading for heading, arm in enumerate(arms) if arm)]
