"""Many scenes of one puzzle, packed so that a page can show any of them without knowing how to draw."""

from collections.abc import Iterable
from typing import TypedDict

from deduce.drawing.inks import INKS
from deduce.drawing.scene import Scene
from deduce.drawing.svg import Artist


class Reel(TypedDict):
    inks: list[tuple[str, str]]
    """The markup before and after the parts in each ink, bottom first."""
    parts: list[tuple[int, str]]
    """Every part of any frame, once, with the number of its ink."""
    frames: list[list[int]]
    """For each scene, the parts that have appeared or vanished since the one before."""


def reel(artist: Artist, scenes: Iterable[Scene]) -> Reel:
    numbers: dict[tuple[str, str], int] = {}
    frames = []
    before: set[tuple[str, str]] = set()
    for scene in scenes:
        now = {part[:2] for part in artist.parts(scene)}
        frames.append([numbers.setdefault(part, len(numbers)) for part in sorted(now ^ before)])
        before = now
    depth = {name: number for number, name in enumerate(INKS)}
    return {
        "inks": [(ink.before, ink.after) for ink in INKS.values()],
        "parts": [(depth[ink], body) for ink, body in numbers],
        "frames": frames,
    }
