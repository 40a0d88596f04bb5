"""The inks that pictures are drawn in, bottom first, and the parts that a picture is made of.

Styles are SVG attributes, so a figure looks the same in any viewer and on any page. Every meaning has a form of its
own as well as a colour, so that it survives a monochrome printer.
"""

from typing import NamedTuple

from markupsafe import escape

from deduce.drawing.shapes import Box, Course, around, line

BLACK, GREY, RULE, WHITE = "#1f2430", "#667085", "#c3c8d1", "#fff"
BLUE, VIOLET, AMBER, TEAL, RED = "#1458c8", "#8a35b8", "#c77700", "#0b8577", "#d1242f"

TONES = {"real": BLACK, "new": BLUE, "supposed": VIOLET}


class Ink(NamedTuple):
    """The markup that goes round all the parts of one style."""

    before: str
    after: str
    size: int = 0
    """The height of its type, if it is for text."""
    width: float = 0
    """The width of its pen, if it is for lines."""


class Part(NamedTuple):
    ink: str
    body: str
    """Path data, or a text element."""
    room: Box | None = None
    """The space that it takes, if it is writing, which strokes keep out of."""
    courses: tuple[Course, ...] = ()
    """The lines that it follows, if it is a stroke that gives way to writing."""


def label(ink: str, x: float, y: float, text: object) -> Part:
    """Text centred on a point."""
    size = INKS[ink].size
    return Part(ink, lettering(x, y, text, size), around(x, y, breadth(text, size) / 2 + 0.5, size * 0.36 + 1))


def lettering(x: float, y: float, text: object, size: float) -> str:
    return f'<text x="{x:g}" y="{y + round(size * 0.36):g}">{escape(text)}</text>'


def breadth(text: object, size: float) -> float:
    """About how wide a text is set. Figures name no one font, so this errs on the wide side."""
    return size * sum(0.66 if letter.isdigit() or letter.islower() else 0.78 for letter in str(text))


def stroke(ink: str, *courses: Course) -> Part:
    """Lines that break off where they would run through writing."""
    return Part(ink, "".join(map(line, courses)), courses=courses)


def _fill(colour: str, more: str = "") -> Ink:
    return Ink(f'<path fill="{colour}"{more} d="', '"/>')


def _pen(colour: str, width: float, dashes: str = "", fill: str = "none", opacity: float = 1) -> Ink:
    more = f' stroke-dasharray="{dashes}" stroke-linecap="butt"' if dashes else ""
    more += f' opacity="{opacity}"' if opacity < 1 else ""
    return _fill(fill, f' stroke="{colour}" stroke-width="{width}"{more}')._replace(width=width)


def _type(colour: str, size: int, weight: int = 400, italic: bool = False) -> Ink:
    style = ' font-style="italic"' if italic else ""
    return Ink(f'<g fill="{colour}" font-size="{size}" font-weight="{weight}"{style}>', "</g>", size)


INKS = {
    "other": _fill("#fde8ee"),
    "area": _fill("#dff3ef"),
    "premise": _fill("#fff6d8"),
    "cited": _fill("#ffe49a"),
    "new": _fill("#e3eeff"),
    "assumed": _fill("#f1e4f8"),
    "wrong": _fill("#ffe0e0"),
    "beam": _pen("#ffd23f", 7, opacity=0.45),
    "supposed beam": _pen(VIOLET, 7, opacity=0.18),
    "real shade": _fill("#2b303c"),
    "new shade": _fill("#173a78"),
    "real wash": _fill("#b2b8c4"),
    "new wash": _fill("#a0abc0"),
    "supposed shade": _pen(VIOLET, 1.3, fill="#f1e4f8"),
    "hatching": _pen(VIOLET, 1.3),
    "solid": _fill(BLACK),
    "tube": _pen("#d9dde4", 17),
    "tube bulb": _fill("#d9dde4"),
    "rule": _pen(RULE, 1),
    "faint rule": _pen("#dfe2e8", 1, "2 3"),
    "border": _pen(BLACK, 2.5),
    "table": _pen(GREY, 1),
    "path": _pen(TEAL, 19, opacity=0.25),
    "boundary": _pen("#e0590b", 3, "7 3"),
    "premise band": _pen("#ffd666", 13),
    "new casing": _pen(BLUE, 14),
    "new band": _pen("#e3eeff", 12),
    "assumed casing": _pen(VIOLET, 16),
    "assumed band": _pen("#f1e4f8", 11),
    "cage": _pen(BLACK, 1, "3 2"),
    "area edge": _pen(TEAL, 1.4),
    "other edge": _pen("#c2356b", 1.8, "2 2"),
    "sight": _pen("#5cbcb0", 3),
    "white": _pen(BLACK, 2, fill=WHITE),
    "black": _pen(BLACK, 2, fill=BLACK),
    "real thread": _pen("#6fc092", 5),
    "new thread": _pen("#8fb8f7", 5),
    "supposed thread": _pen("#d0a3e8", 5, "6 4"),
    "real line": _pen(BLACK, 4.5),
    "new line": _pen(BLUE, 4.5),
    "supposed line": _pen(VIOLET, 4.5, "6 4"),
    "corner": _fill(BLACK),
    "shape tint": _fill(BLACK, ' fill-opacity=".07"'),
    "shape": _pen(GREY, 1.5),
    "arrow": _pen(BLACK, 1.8),
    "shaded arrow": _pen(WHITE, 1.8),
    **{f"{tone} solid": _pen(colour, 1.5, fill=colour) for tone, colour in TONES.items() if tone != "supposed"},
    "supposed solid": _pen(VIOLET, 2, "4 2", fill="#b784d6"),
    **{f"{tone} hollow": _pen(colour, 2, "4 2" * (tone == "supposed"), WHITE) for tone, colour in TONES.items()},
    **{f"{tone} glow": _pen(colour, 1.8, "2 1" * (tone == "supposed"), "#ffd23f") for tone, colour in TONES.items()},
    "real dot": _fill(GREY),
    "new dot": _fill(BLUE),
    "supposed dot": _pen(VIOLET, 1.6),
    "real pen": _pen(GREY, 1.5),
    "new pen": _pen(BLUE, 2),
    "supposed pen": _pen(VIOLET, 1.8),
    "supposed ring": _pen(VIOLET, 1.3, "2.5 2"),
    "wall": _pen("#f08c00", 3.5),
    "node": _pen(TEAL, 2.5),
    "clue": _type(BLACK, 22, 700),
    "shaded clue": _type(RULE, 22),
    "wall clue": _type(WHITE, 22, 700),
    "long clue": _type(BLACK, 17, 700),
    "shaded long clue": _type(WHITE, 17),
    "corner clue": _type(BLACK, 16, 700),
    "shaded corner clue": _type(WHITE, 16),
    "small clue": _type(BLACK, 13, 700),
    "shaded small clue": _type(WHITE, 13),
    **{f"{tone} digit": _type(colour, 22, italic=tone == "supposed") for tone, colour in TONES.items()},
    **{f"{tone} pencil": _type(colour, 9, italic=tone == "supposed") for tone, colour in TONES.items()},
    **{f"{tone} large pencil": _type(colour, 11, italic=tone == "supposed") for tone, colour in TONES.items()},
    "struck large pencil": _type(RED, 11),
    "struck pencil": _type(RED, 9),
    "strike": _pen(RED, 0.9),
    "premise flag": _fill(AMBER),
    "cited frame": _pen(AMBER, 2.5),
    "new frame": _pen(BLUE, 1.8),
    "assumed frame": _pen(VIOLET, 3),
    "wrong frame": _pen(RED, 2.5),
    "badge": _pen(WHITE, 1, fill=RED),
    "assumed badge": _pen(WHITE, 1, fill=VIOLET),
    "alarm": _type(WHITE, 10, 700),
}
