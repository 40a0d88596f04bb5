"""The characters that stand for marks in the terminal, and the key to them."""

from typing import NamedTuple

from deduce.core.lattice import DOWN, LEFT, RIGHT, UP
from deduce.core.puzzle import Value
from deduce.core.wording import VISIT, Vocabulary
from deduce.drawing.scene import Scene

SHAPES = {"circle": "○", "square": "□", "diamond": "◇", "white": "○", "black": "●"}
SHADE, OPEN, ON, OFF, UNDECIDED, BOUNDARY = "█", "▫", "•", "░", "·", "~"
SMALL = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Look(NamedTuple):
    """How something is picked out. Its colour only repeats what its brackets and strokes say."""

    meaning: str
    style: str
    brackets: str
    joints: str = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
    """Lines, indexed by a bit for each heading: up 1, right 2, down 4, left 8."""
    over_border: str = "┿"
    cross: str = "\N{MULTIPLICATION SIGN}"

    def joint(self, *headings: int) -> str:
        return self.joints[sum(1 << heading for heading in headings)]


PLAIN = Look("", "", "")
BORDER = Look("", "dim", "", " ╵╶└╷│┌├╴┘─┴┐┤┬┼")
USED = Look("used in the argument", "bold cyan", "()")
NEW = Look("new", "bold green", "[]", " ╹╺╚╻║╔╠╸╝═╩╗╣╦╬", "╪", "X")
SUPPOSED = Look("supposed", "bold magenta", "{}", " ╹╺┗╻┇┏┣╸┛┅┻┓┫┳╋", "┅", "x")
WRONG = Look("look here", "bold red", "!!", " " + "!" * 15, "!", "!")


class Symbols:
    """Chooses the characters for one scene, and notes what each of them means."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.puzzle = scene, scene.puzzle
        self.key: dict[str, str] = {}
        self._words = Vocabulary.of(self.puzzle)

    def marked(self, name: str) -> tuple[Value, ...]:
        return self.scene.supposed.get(name) or self.scene.marks.get(name, ())

    def look(self, *marks: str, clue: str = "") -> Look:
        scene = self.scene
        if not scene.wrong.isdisjoint([*marks, clue]):
            return WRONG
        if any(name in scene.supposed for name in marks):
            return SUPPOSED
        if not scene.new.isdisjoint(marks):
            return NEW
        return USED if clue in scene.clues or not scene.premises.isdisjoint(marks) else PLAIN

    def bracketed(self, text: str, look: Look) -> str:
        if not look.brackets:
            return text
        self.key[" ".join(look.brackets)] = look.meaning
        return text.join(look.brackets)

    def clue(self, name: str) -> str:
        glyph = self.puzzle["clues"].get(name, {})
        return SHAPES.get(glyph.get("shape", ""), "") + glyph.get("text", "")

    def cell(self, name: str, most_candidates: int) -> str:
        values, every = self.marked(name), self.puzzle["layers"].get("cell", [])
        if values == ("shaded",):
            return self._keyed(SHADE, "cell", values)
        if not values or "shaded" in values:
            return ""
        if isinstance(values[0], int) and len(values) <= max(1, most_candidates):
            return self._digits(values)
        unshaded = tuple(value for value in every if value != "shaded")
        return self._keyed(OPEN, "cell", unshaded) if "shaded" in every else ""

    def visit(self, cell: str) -> str:
        values = self.marked(VISIT + cell)
        if not values or VISIT + cell in self.puzzle["givens"]:
            return ""
        return self._keyed(ON if values == ("on",) else OFF, "visit", values)

    def segment(self, name: str, upright: bool = False) -> str:
        """The stroke of a line, a cross, or nothing."""
        values, look = self.marked(name), self.look(name)
        if look is WRONG:
            self.key[look.cross] = look.meaning
            return look.cross
        if values:
            symbol = look.joint(LEFT, RIGHT) if values == ("line",) else look.cross
            self._keyed(symbol, "segment", values, look.meaning if look in (NEW, SUPPOSED) else "")
            return look.joint(UP, DOWN) if upright and values == ("line",) else symbol
        if name in (self.scene.witness or {}).get("boundary", ()):
            self.key[BOUNDARY] = "undecided, on the boundary in the argument"
            return BOUNDARY
        return ""

    def letter(self, name: str) -> str:
        values = self.scene.possible(name)
        ruled_out = [str(value) for value in self.puzzle["layers"]["letter"] if value not in values]
        if 0 < len(ruled_out) <= 2:
            return f"{name}≠{','.join(ruled_out)}"
        return f"{name}={self._digits(values) if ruled_out else '?'}"

    def _digits(self, values: tuple[Value, ...]) -> str:
        if len(values) == 1:
            return str(values[0])
        self.key["₁₂"] = "the digits still possible"
        return "".join(map(str, dict.fromkeys(values))).translate(SMALL)

    def _keyed(self, symbol: str, kind: str, values: tuple[Value, ...], remark: str = "") -> str:
        self.key[symbol] = self._words.state(kind, values) + (f" ({remark})" if remark else "")
        return symbol
