"""Walks over a graph that is given as a function from a node to its neighbours."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

N = TypeVar("N", bound=Hashable)


def walk(start: N, onward: Callable[[N], Iterable[N]]) -> Iterator[N]:
    """The nodes that can be reached from `start`, nearest first."""
    reached, met = [start], {start}
    for node in reached:
        yield node
        for other in onward(node):
            if other not in met:
                met.add(other)
                reached.append(other)


def pieces(starts: Iterable[N], onward: Callable[[N], Iterable[N]]) -> Iterator[list[N]]:
    """A walk from each of these nodes that no earlier walk has reached."""
    met: set[N] = set()
    for start in starts:
        if start not in met:
            met.update(piece := list(walk(start, onward)))
            yield piece
