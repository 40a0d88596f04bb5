"""A walkthrough as Markdown."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from deduce.drawing.svg import svg
from deduce.narration.text import Illustrator
from deduce.narration.walkthrough import Figure, Passage, Prose, Walkthrough

EMPHASIS = {"plain": "", "number": "", "mark": "**", "technique": "*"}
KEY = "In the figures, corner brackets pick out the clues used, a corner flag the marks used, and a frame what is new."
SUPPOSED = " Supposed marks are hatched or dashed."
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
            supposes = any(passage.cases for phase in walkthrough.phases for passage in phase.passages)
            blocks.append(KEY + SUPPOSED * supposes)
    return Post("\n\n".join(blocks) + "\n", page.files)


class _Page:
    def __init__(self, stem: str | None) -> None:
        self.stem = stem
        self.files: dict[str, str] = {}
        self._illustrator = Illustrator()

    def passages(self, passages: Iterable[Passage]) -> Iterator[str]:
        for passage in passages:
            blocks = [_inline(passage.prose), "\n".join(f"- {_inline(item)}" for item in passage.items)]
            for case in passage.cases:
                blocks += [_inline(case.opening), "\n\n".join(map(self._link, case.chain))]
                blocks += [self._figure(case.figure)] if case.figure else []
            side_by_side = "\n".join(map(self._figure, passage.figures))
            yield from filter(None, [*blocks, _inline(passage.closing), side_by_side])

    def _link(self, link: Passage) -> str:
        return "- " + re.sub(r"\n(?=.)", "\n  ", "\n\n".join(self.passages([link])))

    def _figure(self, figure: Figure) -> str:
        if self.stem is None:
            return f"```text\n{self._illustrator.draw(figure).plain}\n```"
        name = f"{self.stem}-{len(self.files) + 1:02}.svg"
        self.files[name] = svg(figure.scene, figure.caption)
        return f"![{_escaped(figure.caption)}]({quote(name)})"


def _inline(words: Prose) -> str:
    return "".join(_escaped(span.text).join([EMPHASIS[span.role]] * 2) for span in words)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).translate(_ENTITIES)
