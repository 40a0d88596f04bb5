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
            met.update(piece := list(came_from([start], onward)))
            yield piece


def came_from(starts: Iterable[N], onward: Callable[[N], Iterable[N]]) -> dict[N, N]:
    """For each node that can be reached, nearest first, the one before it on a shortest route. A start has itself."""
    before = {start: start for start in starts}
    reached = list(before)
    for node in reached:
        for other in onward(node):
            if other not in before:
                before[other] = node
                reached.append(other)
    return before


def bottlenecks(start: N, onward: Callable[[N], Iterable[N]], is_goal: Callable[[N], object]) -> list[N]:
    """The nodes that every route from `start` to some goal beyond them passes through. Edges go both ways.

    This is Tarjan's search for cut points. It runs inside what-ifs, where building a networkx graph costs too much.
    """
    order, lowest = {start: 0}, [0]
    last_goal = -1
    found: dict[N, None] = {}
    stack = [(start, 0, iter(onward(start)))]
    while stack:
        _, number, untried = stack[-1]
        for other in untried:
            if (seen := order.get(other)) is None:
                seen = order[other] = len(lowest)
                lowest.append(seen)
                stack.append((other, seen, iter(onward(other))))
                if is_goal(other):
                    last_goal = seen
                break
            if seen < lowest[number]:
                lowest[number] = seen
        else:
            stack.pop()
            if len(stack) > 1:
                parent, above, _ = stack[-1]
                if lowest[number] < above:
                    lowest[above] = min(lowest[above], lowest[number])
                elif last_goal >= number:
                    found[parent] = None
    return list(found)
