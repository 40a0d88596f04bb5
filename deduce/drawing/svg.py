"""A scene as an SVG figure."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from jinja2 import Template
from markupsafe import Markup

from deduce.core.trace import Picture
from deduce.core.wording import VISIT
from deduce.drawing import emphasis
from deduce.drawing.inks import INKS, Part
from deduce.drawing.layout import CELL, HALF, MARGIN, Layout
from deduce.drawing.marks import Values, mark, shades_dark, struck
from deduce.drawing.printed import axes, clue_text, printed
from deduce.drawing.scene import Scene
from deduce.drawing.shapes import brackets, flag, hatched, square

# A figure brings its own white paper, so that it reads on a dark page too.
FIGURE: Template = Template(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{{ paper|join(" ") }}" role="img" aria-label="{{ alt }}"'
    ' width="{{ (paper.width * zoom)|int }}" height="{{ (paper.height * zoom)|int }}" text-anchor="middle"'
    ' font-family="Helvetica Neue,Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round">'
    '<title>{{ alt }}</title><rect{{ paper._asdict()|xmlattr }} rx="6" fill="#fff"/>{{ labels }}'
    '{% if crop %}<svg{{ crop._asdict()|xmlattr }} viewBox="{{ crop|join(" ") }}">{{ drawing }}</svg>'
    '{% else %}<g class="drawing">{{ drawing }}</g>{% endif %}</svg>\n',
    autoescape=True,
    keep_trailing_newline=True,
)
BLEED = 5
"""How much of the grid shows round a close-up."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def svg(scene: Scene, alt: str) -> str:
    """A standalone figure. `alt` says what it shows, for a reader who cannot see it."""
    return Artist(scene.puzzle).figure(scene, alt)


def key() -> dict[str, Markup]:
    """A swatch for each way in which a figure picks out an argument, by what it means."""
    cell = square(0, 0, HALF - 2)
    swatches = {
        "clue used": [Part("cited", cell), Part("cited frame", brackets(0, 0, HALF - 2))],
        "mark used": [Part("premise", cell), Part("premise flag", flag(0, 0, HALF - 2))],
        "new": [Part("new", cell), Part("new frame", cell)],
        "supposed": [Part("supposed shade", hatched(0, 0, HALF - 2))],
    }
    frame = Markup('<svg viewBox="-20 -20 40 40" width="16" height="16" aria-hidden="true">{}</svg>')
    return {meaning: frame.format(inked(parts)) for meaning, parts in swatches.items()}


class Artist:
    """Draws any number of scenes of one puzzle."""

    def __init__(self, puzzle: Picture) -> None:
        self.layout = Layout(puzzle)
        self._printed = list(printed(self.layout))
        self._mark = cache(self._draw_mark)
        self._clue_text = cache(self._draw_clue_text)

    def figure(self, scene: Scene, alt: str) -> str:
        layout = self.layout
        rows, cols = range(layout.rows), range(layout.cols)
        paper, crop = Box(0, 0, layout.width, layout.height), None
        # A close-up would cut off any outside clues and the cipher.
        if scene.window and len(layout.boxes) == len(layout.cells.names):
            rows, cols = scene.window
            x, y, width, height = CELL * cols.start, CELL * rows.start, CELL * len(cols), CELL * len(rows)
            paper = Box(x, y, layout.left + width + MARGIN, layout.top + height + MARGIN)
            crop = Box(layout.left + x - BLEED, layout.top + y - BLEED, width + 2 * BLEED, height + 2 * BLEED)
        return FIGURE.render(
            paper=paper,
            crop=crop,
            zoom=1.3 if layout.digits else 1,
            alt="".join(letter if letter.isprintable() else " " for letter in alt),  # XML has no control characters.
            labels=inked(axes(layout, rows, cols)),
            drawing=inked(self.parts(scene)),
        )

    def parts(self, scene: Scene) -> list[Part]:
        shown = {**scene.marks, **scene.supposed}
        lines = {name for name, values in shown.items() if values == ("line",)}
        # That a line's own cells are on the loop goes without saying.
        implied = {VISIT + end for name in lines for end in name.split("-")}
        implied = {name for name in implied if shown.get(name) == ("on",)}
        parts = list(self._printed)
        for name, values in shown.items():
            if name not in implied:
                tone = "supposed" if name in scene.supposed else "new" if name in scene.new else "real"
                parts += self._mark(name, values, tone)
        for name, glyph in scene.puzzle["clues"].items():
            if glyph.get("text"):
                parts.append(self._clue_text(name, scene.marks.get(name) == ("shaded",)))
        return [*parts, *self._argument(scene, lines, implied)]

    def _argument(self, scene: Scene, lines: set[str], implied: set[str]) -> Iterator[Part]:
        layout = self.layout
        for name in sorted(scene.clues):
            yield from emphasis.cited(layout, name)
        for name in sorted(scene.premises - scene.new - implied):
            yield from emphasis.premise(layout, name, name in lines)
        for name in sorted(scene.new - implied):
            yield from emphasis.new(layout, name, name in lines)
        for name, values in scene.struck.items():
            if name in scene.new and len(scene.possible(name)) > 1:
                yield from struck(layout, name, values)
        for name in sorted(scene.wrong):
            yield from emphasis.wrong(layout, name)
        yield from emphasis.witnessed(layout, scene.witness or {}, scene.clues)

    def _draw_mark(self, name: str, values: Values, tone: str) -> list[Part]:
        return list(mark(self.layout, name, values, tone))

    def _draw_clue_text(self, name: str, is_shaded: bool) -> Part:
        return clue_text(self.layout, name, is_shaded and shades_dark(self.layout))


def inked(parts: Iterable[Part]) -> Markup:
    """The parts as markup: one element for each ink that is used."""
    bodies: dict[str, list[str]] = {name: [] for name in INKS}
    for ink, body in dict.fromkeys(parts):
        bodies[ink].append(body)
    return Markup("".join(ink.before + "".join(bodies[name]) + ink.after for name, ink in INKS.items() if bodies[name]))
