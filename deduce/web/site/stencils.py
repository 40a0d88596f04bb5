"""Every mark that a player can make, drawn in advance, so that the page can draw while the engine is away."""

from collections.abc import Iterable
from typing import Any

from deduce.core.wording import kind_of
from deduce.drawing.inks import INKS, Part
from deduce.drawing.marks import is_dark
from deduce.drawing.printed import cipher_table, clue, overlay_text, printed
from deduce.drawing.svg import Artist
from deduce.web.asking import Answer, setting

_ORDER = {ink: number for number, ink in enumerate(INKS)}


def with_stencils(opened: Answer) -> Answer:
    board, artist = setting(opened["puzzle"])
    layout = artist.layout
    corners = [overlay_text(layout, lying, False) for lying in layout.overlays if lying["text"]]
    places: dict[str, dict[str, Any]] = {name: {"parts": {}} for name in layout.puzzle["clues"]} | {
        name: _stencil(artist, name) for name in board.names if kind_of(name) in layout.layers
    }
    for name in layout.puzzle["clues"]:
        for key, on_dark in (("clue", False), ("clue on dark", True)):
            places[name]["parts"][key] = _packed(clue(layout, name, on_dark))
    stencils = {
        "inks": [(ink.before, ink.after) for ink in INKS.values()],
        "print": _packed([*printed(layout), *cipher_table(layout), *corners]),
        "places": places,
    }
    return opened | {"stencils": stencils}


def _stencil(artist: Artist, name: str) -> dict[str, Any]:
    layer = artist.layout.layers[kind_of(name)]
    parts = {str(value): artist.mark(name, (value,), "real") for value in layer.values.values()}
    if layer.digits:
        parts["dot"] = dot = artist.mark(name, tuple(layer.digits), "real")
        for digit in layer.digits:
            parts[f"pencil {digit}"] = [part for part in artist.mark(name, (digit, digit), "real") if part not in dot]
    return {
        "parts": {key: _packed(drawn) for key, drawn in parts.items()},
        "digits": layer.digits,
        "dark": [value for value in layer.named if is_dark(artist.layout, name, (value,))],
    }


def _packed(parts: Iterable[Part]) -> list[tuple[int, str]]:
    return [(_ORDER[part.ink], part.body) for part in parts]
