"""Keeping strokes out of writing, as a map breaks a contour for its height."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import dist

from deduce.drawing.inks import INKS, Part, stroke
from deduce.drawing.shapes import Box, Course, Point

PATCH = 40
"""Writing and strokes are compared only if they share a square of this size."""
CRUMB = 1.5
"""A shorter piece of a broken line is left out."""


def cleared(parts: Sequence[Part]) -> list[Part]:
    """The parts, with each stroke broken off round the writing in its way."""
    rooms: dict[tuple[int, int], list[Box]] = defaultdict(list)
    for part in parts:
        if part.room:
            for patch in _patches(part):
                rooms[patch].append(part.room)

    def clear(part: Part) -> Part:
        near = frozenset(room for patch in _patches(part) for room in rooms.get(patch, ()))
        return _broken(part, near) if near else part

    return [clear(part) if part.courses else part for part in parts]


@lru_cache(maxsize=1 << 14)
def _patches(part: Part) -> list[tuple[int, int]]:
    points = [point for course in part.courses for point in course]
    if room := part.room:
        points = [(room.x, room.y), (room.x + room.width, room.y + room.height)]
    reach = INKS[part.ink].width / 2
    across, down = (
        range(int((min(axis) - reach) // PATCH), int((max(axis) + reach) // PATCH) + 1)
        for axis in zip(*points, strict=True)
    )
    return list(product(across, down))


@lru_cache(maxsize=1 << 12)
def _broken(part: Part, rooms: frozenset[Box]) -> Part:
    reach = INKS[part.ink].width / 2
    grown = [Box(x - reach, y - reach, width + 2 * reach, height + 2 * reach) for x, y, width, height in rooms]
    pieces = (piece for course in part.courses for piece in _pieces(course, grown))
    return stroke(part.ink, *(piece for piece in pieces if sum(dist(*leg) for leg in pairwise(piece)) >= CRUMB))


def _pieces(course: Course, boxes: Sequence[Box]) -> list[Course]:
    """What is left of a line outside the boxes."""
    pieces: list[Course] = []
    for start, end in pairwise(course):
        for shares in _gaps(sorted(span for box in boxes if (span := _inside(start, end, box)))):
            first, last = (_between(start, end, share) for share in shares)
            if pieces and pieces[-1][-1] == first:
                pieces[-1] += (last,)
            else:
                pieces.append((first, last))
    return pieces


def _inside(start: Point, end: Point, box: Box) -> tuple[float, float] | None:
    """The shares of the way at which a straight line enters and leaves a box."""
    enters, leaves = 0.0, 1.0
    for here, there, low, size in zip(start, end, box[:2], box[2:], strict=True):
        if here != there:
            first, last = sorted((side - here) / (there - here) for side in (low, low + size))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low < here < low + size:
            return None
    return (enters, leaves) if enters < leaves else None


def _gaps(spans: Iterable[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    reached = 0.0
    for enters, leaves in [*spans, (1, 1)]:
        if enters > reached:
            yield reached, enters
        reached = max(reached, leaves)


def _between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + share * (end[0] - start[0]), 1), round(start[1] + share * (end[1] - start[1]), 1)
