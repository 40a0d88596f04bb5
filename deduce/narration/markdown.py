"""A walkthrough as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from textwrap import shorten
from typing import NamedTuple
from urllib.parse import quote

from deduce.drawing.framing import PRINT
from deduce.drawing.key import key_svg
from deduce.drawing.svg import svg
from deduce.narration.figures import in_tiles
from deduce.narration.text import Illustrator
from deduce.narration.walkthrough import Figure, Passage, Prose, Walkthrough, figures_in

EMPHASIS = {"plain": "", "number": "", "mark": "**", "technique": "*"}
ALT = 80
"""The most characters of a picture's alternative text."""
_SPECIAL = re.compile(r"[\\`*_\[\]|~#$]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class Post(NamedTuple):
    text: str
    figures: dict[str, str]
    """The SVG files that belong beside the text, by name."""


def markdown(walkthrough: Walkthrough, stem: str | None = None) -> Post:
    """Figures go in files whose names start with `stem`. With no stem they are drawn in the text itself."""
    page = _Page(stem)
    blocks = [f"# {_escaped(walkthrough.title)}", _escaped(walkthrough.byline)]
    for section in walkthrough.sections:
        blocks += [f"## {_escaped(section.title)}", *page.passages(section.passages)]
        if stem is not None and section is walkthrough.rules:
            blocks += page.key(figures_in(walkthrough.sections))
    return Post("\n\n".join(blocks) + "\n", page.files)


class _Page:
    def __init__(self, stem: str | None) -> None:
        self.stem = stem
        self.files: dict[str, str] = {}
        self._illustrator = Illustrator()
        self._numbers = count(1)

    def passages(self, passages: Iterable[Passage]) -> Iterator[str]:
        for passage in passages:
            blocks = [_inline(passage.prose), "\n".join(f"- {_inline(item)}" for item in passage.items)]
            for case in passage.cases:
                blocks += [_inline(case.opening), "\n".join(_chain(case.chain))]
                blocks += [self._figure(case.figure)] if case.figure else []
            side_by_side = "\n".join(map(self._figure, passage.figures))
            yield from filter(None, [*blocks, _inline(passage.closing), side_by_side])

    def key(self, figures: Iterable[Figure]) -> Iterator[str]:
        if drawn := key_svg(figure.scene for figure in figures):
            yield self._image("key", drawn, "Key")

    def _figure(self, figure: Figure) -> str:
        if self.stem is None:
            return f"```text\n{self._illustrator.draw(figure).plain}\n```"
        return "\n".join(map(self._tile, in_tiles(figure, PRINT)))

    def _tile(self, figure: Figure) -> str:
        alt = shorten(figure.caption.partition(": ")[0], ALT, placeholder="…")  # The file's own title has it all.
        return self._image(f"{next(self._numbers):02}", svg(figure.scene, figure.caption), alt)

    def _image(self, ending: str, drawn: str, alt: str) -> str:
        name = f"{self.stem}-{ending}.svg"
        self.files[name] = drawn
        return f"![{_escaped(alt)}]({quote(name)})"


def _chain(chain: Iterable[Passage], indent: str = "") -> Iterator[str]:
    """A tight list, in which a further what-if is a list of its own."""
    for link in chain:
        yield f"{indent}- {_inline(link.prose)}"
        yield from (f"{indent}  - {_inline(item)}" for item in link.items)
        for case in link.cases:
            yield f"{indent}  - {_inline(case.opening)}"
            yield from _chain(case.chain, indent + "    ")
        if link.closing:
            yield f"{indent}  - {_inline(link.closing)}"


def _inline(words: Prose) -> str:
    return "".join(_escaped(span.text).join([EMPHASIS[span.role]] * 2) for span in words)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).translate(_ENTITIES)
