"""Passages and figures as blocks for the typesetter. Lengths are in points."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from deduce.core.layer import layers_of
from deduce.core.wording import kind_of
from deduce.drawing.framing import PRINT
from deduce.drawing.key import key as key_of
from deduce.drawing.layout import CELL
from deduce.drawing.scene import Scene, is_pencilled
from deduce.drawing.svg import svg
from deduce.narration.figures import in_tiles
from deduce.narration.walkthrough import Figure, Passage, Prose, Section
from deduce.printing.typesetter import Block, in_our_font, size_of

MM = 72 / 25.4
WIDTH, HEIGHT = 170 * MM, 212 * MM
"""The room for a figure on either paper, under a heading and over a caption."""
SMALLEST_TYPE = 7
TO_GLANCE_AT, TO_READ, WITH_CANDIDATES = 5 * MM, 6 * MM, 9 * MM
"""The side of a cell."""


def heading(text: str, level: int, *, new_page: bool = False) -> Block:
    return {"kind": "heading", "text": text, "level": level, "new-page": new_page}


def paragraph(words: Prose) -> Block:
    return {"kind": "paragraph", "spans": words}


def sections(told: Iterable[Section], level: int) -> Iterator[Block]:
    for section in told:
        yield heading(section.title, level)
        yield from passages(section.passages)


def passages(told: Iterable[Passage]) -> Iterator[Block]:
    for passage in told:
        words = [paragraph(passage.prose)] if passage.prose else []
        words += _bullets([paragraph(item)] for item in passage.items)
        for case in passage.cases:
            words += [paragraph(case.opening), *_bullets(list(passages([link])) for link in case.chain)]
            if case.figure:
                yield from _illustrated(words, [case.figure])
                words = []
        words += [paragraph(passage.closing)] if passage.closing else []
        yield from _illustrated(words, passage.figures)


def key(figures: Iterable[Figure]) -> Iterator[Block]:
    if swatches := key_of(figure.scene for figure in figures):
        alone = '<svg xmlns="http://www.w3.org/2000/svg" '
        entries = [(in_our_font(str(drawn).replace("<svg ", alone, 1)), meaning) for meaning, drawn in swatches.items()]
        yield {"kind": "key", "entries": entries}


def cards(told: Iterable[Passage]) -> Iterator[Block]:
    """Short passages stand side by side, each under its figure."""
    for is_short, run in groupby(told, key=lambda passage: not passage.cases and len(passage.figures) == 1):
        if not is_short:
            yield from passages(run)
            continue
        shown: list[Block] = []
        for passage in run:
            *others, last = pictures(passage.figures[0], TO_GLANCE_AT)
            words = list(passages([replace(passage, figures=())]))
            shown += [*({"picture": each, "blocks": []} for each in others)]
            shown += [{"picture": last if others else last | {"caption": ""}, "blocks": words}]
        yield {"kind": "cards", "cards": shown}


def pictures(figure: Figure, cell: float = TO_READ, span: int = PRINT) -> list[Block]:
    """A figure with cells of this side or as the page allows, in pieces if its clues would be too small."""
    cell = max(cell, WITH_CANDIDATES * _has_candidates(figure.scene))
    return [picture(tile, cell) for tile in in_tiles(figure, span)]


def picture(figure: Figure, cell: float, room: tuple[float, float] = (WIDTH, HEIGHT)) -> Block:
    drawn = svg(figure.scene, figure.caption)
    fits = min(limit / side for limit, side in zip(room, size_of(drawn), strict=True))
    smallest = int(drawn.partition('data-type="')[2].partition('"')[0])
    scale = min(fits, max(cell / CELL, SMALLEST_TYPE / smallest))
    return {
        "svg": in_our_font(drawn),
        "width": size_of(drawn)[0] * scale,
        "alt": figure.caption,
        "caption": figure.caption,
        "cell": scale * CELL,
        "type": scale * smallest,
    }


def _has_candidates(scene: Scene) -> bool:
    layers = layers_of(scene.puzzle)
    return any(is_pencilled(layers[kind_of(at)], left) for at, left in {**scene.marks, **scene.supposed}.items())


def _bullets(items: Iterable[list[Block]]) -> list[Block]:
    return [{"kind": "list", "items": listed}] if (listed := list(items)) else []


def _illustrated(words: list[Block], figures: Iterable[Figure]) -> Iterator[Block]:
    """A lone small figure stands beside its words."""
    shown = [each for figure in figures for each in pictures(figure)]
    if words and len(shown) == 1 and shown[0]["width"] < 0.62 * WIDTH:
        yield {"kind": "beside", "blocks": words, "picture": shown[0]}
    else:
        yield from words
        yield from [{"kind": "gallery", "pictures": shown}] if shown else []
