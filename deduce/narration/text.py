"""A walkthrough for the terminal."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from rich.text import Text

from deduce.drawing.terminal import Drawing
from deduce.narration.walkthrough import Figure, Passage, Prose, Walkthrough, plain, prose

WIDTH = 80
STYLES = {"plain": "", "mark": "bold green", "technique": "italic"}


def text(walkthrough: Walkthrough, width: int = WIDTH) -> Text:
    """Print it with `soft_wrap=True`: the prose is wrapped already, and a grid must never be."""
    page = _Page(width)
    blocks = [page.heading(walkthrough.title, "="), page.wrapped(prose(walkthrough.byline))]
    for section in walkthrough.sections:
        blocks += [page.heading(section.title, "-"), *page.passages(section.passages)]
    return Text("\n\n").join(blocks)


def passages_text(passages: Iterable[Passage], width: int = WIDTH) -> Text:
    """The same for passages on their own."""
    return Text("\n\n").join(_Page(width).passages(passages))


class _Page:
    def __init__(self, width: int) -> None:
        self.width = width
        self._keyed: set[str] = set()
        """The symbols that a key has explained so far."""

    def heading(self, title: str, rule: str) -> Text:
        heading = self.wrapped(prose(title))
        heading.stylize("bold")
        return heading.append("\n" + rule * min(len(title), self.width), "dim")

    def wrapped(self, words: Prose, first: str = "", indent: int = 0) -> Text:
        """Lines that break only at spaces, or at the joints of a path too long for one line."""
        whole = Text.assemble(*((span.text, STYLES[span.role]) for span in words))
        room = max(20, self.width - indent)
        source = re.sub(r"\s", " ", plain(words))
        lines, start = [], 0
        for line in textwrap.wrap(source, room, break_on_hyphens=False) or [""]:
            start = source.index(line, start)
            lines.append(whole[start : start + len(line)] if line else Text())
            start += len(line)
        return Text(first.rjust(indent)) + Text("\n" + " " * indent).join(lines)

    def passages(self, passages: Iterable[Passage]) -> Iterator[Text]:
        for passage in passages:
            if passage.prose:
                yield self.wrapped(passage.prose)
            if passage.items:
                yield Text("\n").join(self.wrapped(item, "- ", 2) for item in passage.items)
            for case in passage.cases:
                yield Text("\n").join([self.wrapped(case.opening, "", 2), *self._chain(case.chain, 2)])
                if case.figure:
                    yield self._figure(case.figure)
            if passage.closing:
                yield self.wrapped(passage.closing)
            yield from map(self._figure, passage.figures)

    def _chain(self, chain: Iterable[Passage], indent: int) -> Iterator[Text]:
        indent += 4
        for number, link in enumerate(chain, 1):
            yield self.wrapped(link.prose, f"{number}. ", indent)
            for case in link.cases:
                yield self.wrapped(case.opening, "", indent)
                yield from self._chain(case.chain, indent)
            if link.closing:
                yield self.wrapped(link.closing, "", indent)

    def _figure(self, figure: Figure) -> Text:
        drawing = Drawing(figure.scene)
        lines = [drawing.text(), self.wrapped(prose(figure.caption), "", 3)]
        if key := [f"{symbol} {meaning}" for symbol, meaning in drawing.key.items() if symbol not in self._keyed]:
            lines.append(self.wrapped(prose("Key: ", ";  ".join(key)), "", 3))
        self._keyed.update(drawing.key)
        for line in lines[1:]:
            line.stylize("dim")
        return Text("\n").join(lines)
