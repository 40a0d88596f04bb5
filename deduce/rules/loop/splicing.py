"""Splicing several rings into one, as a hint to the oracle. Cuts alone take thousands of rounds on a roomy grid."""

from collections.abc import Iterator, Mapping, Sequence

from deduce.rules.loop.faces import OUTSIDE


def splices(beside: Mapping[int, tuple[int, int]], rings: Sequence[Sequence[int]]) -> set[int]:
    """The segments to switch between line and cross: the outlines of short channels of faces from ring to ring."""
    sides: dict[int, list[int]] = {}
    for segment, pair in beside.items():
        for face in pair:
            sides.setdefault(face, []).append(segment)
    ring_of = {segment: number for number, ring in enumerate(rings) for segment in ring}
    group = list(range(len(rings)))
    switched: set[int] = set()
    for first, second, channel in _channels(beside, sides, ring_of):
        if (kept := group[first]) != (lost := group[second]):
            group = [kept if each == lost else each for each in group]
            for face in channel:
                switched ^= {*sides[face]}
    return switched


def _channels(
    beside: Mapping[int, tuple[int, int]], sides: Mapping[int, list[int]], ring_of: Mapping[int, int]
) -> Iterator[tuple[int, int, list[int]]]:
    """Spread from all the rings at once, and report where two of them meet, the nearest first."""
    reached: dict[int, tuple[int, list[int]]] = {}
    for segment, ring in ring_of.items():
        for face in beside[segment]:
            if face != OUTSIDE and (other := reached.setdefault(face, (ring, [face]))[0]) != ring:
                yield ring, other, [face]
    queue = list(reached)
    for face in queue:
        ring, channel = reached[face]
        for segment in sides[face]:
            if segment in ring_of or (onward := sum(beside[segment]) - face) == OUTSIDE:
                continue
            if onward not in reached:
                reached[onward] = ring, [*channel, onward]
                queue.append(onward)
            elif reached[onward][0] != ring:
                yield ring, reached[onward][0], channel + reached[onward][1]
