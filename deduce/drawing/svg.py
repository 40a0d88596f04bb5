"""A scene as an SVG figure."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

from jinja2 import Template
from markupsafe import Markup

from deduce.core.trace import Picture
from deduce.core.wording import UNDER_A_LINE, VISIT, kind_of
from deduce.drawing import emphasis
from deduce.drawing.clearing import cleared
from deduce.drawing.framing import Frame, frame
from deduce.drawing.inks import INKS, Part
from deduce.drawing.layout import MARGIN, Layout
from deduce.drawing.marks import is_dark, mark, struck
from deduce.drawing.printed import cipher_table, clue, overlay_text, printed
from deduce.drawing.scene import Marks, Scene, Values, Window, is_pencilled, places_of
from deduce.drawing.signs import LINE

STYLE = (
    'text-anchor="middle" font-family="Helvetica Neue,Helvetica,Arial,sans-serif"'
    ' stroke-linecap="round" stroke-linejoin="round"'
)
# A figure brings its own white paper, so that it reads on a dark page too.
FIGURE: Template = Template(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{{ paper|join(" ") }}" role="img" aria-label="{{ alt }}"'
    ' width="{{ (paper.width * zoom)|int }}" height="{{ (paper.height * zoom)|int }}" data-type="{{ type }}" '
    + STYLE
    + '><title>{{ alt }}</title><rect{{ paper._asdict()|xmlattr }} rx="6" fill="#fff"/>{{ labels }}'
    '{% if crop %}<svg{{ crop._asdict()|xmlattr }} viewBox="{{ crop|join(" ") }}">{{ drawing }}</svg>'
    '{% else %}<g class="drawing">{{ drawing }}</g>{% endif %}'
    '{% if cipher %}<g transform="translate({{ shift|join(" ") }})">{{ cipher }}</g>{% endif %}</svg>\n',
    autoescape=True,
    keep_trailing_newline=True,
)


def svg(scene: Scene, alt: str) -> str:
    """A standalone figure. `alt` says what it shows, for a reader who cannot see it."""
    return Artist(scene.puzzle).figure(scene, alt)


class Artist:
    """Draws any number of scenes of one puzzle."""

    def __init__(self, puzzle: Picture) -> None:
        self.layout = Layout(puzzle)
        self._printed, self._table = list(printed(self.layout)), list(cipher_table(self.layout))
        self.mark = cache(lambda name, values, tone: list(mark(self.layout, name, values, tone)))
        self._clue = cache(lambda name, on_dark: list(clue(self.layout, name, on_dark)))

    def frame(self, window: Window | None) -> Frame:
        return frame(self.layout, window)

    def figure(self, scene: Scene, alt: str) -> str:
        layout = self.layout
        paper, crop, labels, label_size = self.frame(scene.window)
        if scene.window:
            letters = layout.puzzle["letters"]
            grid = self._written(scene, lambda name: name not in letters and _is_near(name, scene.window))
            drawing = cleared([*self._printed, *grid])
            cipher = [*self._table, *self._written(replace(scene, witness=None), letters.__contains__)]
        else:
            drawing, cipher = self.parts(scene), []
        return FIGURE.render(
            paper=paper,
            crop=crop if scene.window else None,
            zoom=1.3 if layout.digits else 1,
            type=min(label_size, layout.clue_size),
            alt="".join(letter if letter.isprintable() else " " for letter in alt),  # XML has no control characters.
            labels=labels,
            drawing=inked(drawing),
            cipher=inked(cipher),
            shift=(paper.x + (paper.width - layout.width) // 2, paper.y + paper.height - layout.height + MARGIN // 2),
        )

    def parts(self, scene: Scene) -> list[Part]:
        return cleared([*self._printed, *self._table, *self._written(scene)])

    def shown(self, scene: Scene) -> tuple[Marks, set[str], set[str]]:
        """The marks to draw, those of them that are lines, and the marks that the lines make needless."""
        shown: dict[str, Values] = {**scene.marks, **scene.supposed}
        strokes = {
            (value,) for layer in self.layout.layers.values() for value in layer.named if layer.symbol(value) == LINE
        }
        lines = {name for name, values in shown.items() if values in strokes}
        # That a line's own cells are on the loop goes without saying.
        own = scene.puzzle["words"].get(UNDER_A_LINE)
        prefix, on = ("", own[0]) if own else (VISIT, "on")
        implied = {prefix + end for name in lines for end in name.split("-")}
        implied = {name for name in implied if shown.get(name) == (on,) and name not in scene.assumed}
        return {name: values for name, values in shown.items() if name not in implied}, lines, implied

    def _written(self, scene: Scene, keep: Callable[[str], bool] | None = None) -> list[Part]:
        """The marks, the clues and the argument. With `keep`, only those at the places that it accepts."""
        scene = scene.only(keep) if keep else scene
        shown, lines, implied = self.shown(scene)
        parts: list[Part] = []
        supposed = set(scene.supposed)
        for name, values in shown.items():
            parts += self.mark(name, values, "supposed" if name in supposed else "new" if name in scene.new else "real")

        def on_dark(name: str) -> bool:
            return name not in supposed and is_dark(self.layout, name, shown.get(name, ()))

        for name in filter(keep, scene.puzzle["clues"]):
            parts += self._clue(name, on_dark(name))
        for lying in self.layout.overlays:
            if lying["text"] and (not keep or keep(lying["cells"][0])):
                parts.append(overlay_text(self.layout, lying, on_dark(lying["cells"][0])))
        return [*parts, *self._argument(scene, lines, implied)]

    def _argument(self, scene: Scene, lines: set[str], implied: set[str]) -> Iterator[Part]:
        layout = self.layout
        for name in sorted(scene.clues):
            yield from emphasis.cited(layout, name)
        for name in sorted(scene.premises - scene.new - implied):
            yield from emphasis.premise(layout, name, name in lines)
        for name in sorted(scene.new - implied - scene.assumed):
            yield from emphasis.framed(layout, name, name in lines)
        for name in sorted(scene.assumed):
            yield from emphasis.assumed(layout, name, name in lines)
        for name, values in self.struck(scene).items():
            yield from struck(layout, name, values)
        for name in sorted(scene.wrong):
            yield from emphasis.wrong(layout, layout.covered(name)[0])
        yield from emphasis.witnessed(layout, scene.witness or {}, scene.clues)

    def struck(self, scene: Scene) -> Marks:
        """The candidates to show struck out: those that have just gone from a place that stays in pencil."""
        layers = self.layout.layers
        return {
            name: gone
            for name, values in scene.struck.items()
            if name in scene.new and is_pencilled(layer := layers[kind_of(name)], scene.possible(name))
            if (gone := tuple(value for value in values if value in layer.candidates))
        }


def _is_near(name: str, window: Window | None) -> bool:
    """Whether a mark or a clue may show in a close-up. An edge or a corner may lie on its rim."""
    if not window or not (places := places_of([name])):
        return True
    rows, cols = (range(lines.start, lines.stop + (kind_of(name) != "cell")) for lines in window)
    return any(row in rows and col in cols for row, col in places)


def inked(parts: Iterable[Part]) -> Markup:
    """The parts as markup: one element for each ink that is used."""
    bodies: dict[str, list[str]] = {name: [] for name in INKS}
    for ink, body in dict.fromkeys(part[:2] for part in parts):
        bodies[ink].append(body)
    return Markup("".join(ink.before + "".join(bodies[name]) + ink.after for name, ink in INKS.items() if bodies[name]))
