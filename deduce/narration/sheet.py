"""The grid as the narrator fills it in."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from deduce.core.puzzle import Value
from deduce.core.trace import Fact, Step
from deduce.drawing.scene import Marks, Scene

History = dict[str, list[tuple[int, tuple[Value, ...]]]]
"""For each place, the times at which it was marked and what was left."""


class Sheet:
    """Its scenes share one history instead of copying the marks, so every step can have its own."""

    def __init__(self, start: Scene, assumed: frozenset[str] = frozenset()) -> None:
        self.supposing, self._assumed = bool(assumed), assumed
        """Whether marks made on it are supposed ones."""
        self._start = start
        known = start.supposed if assumed else start.marks
        self._history: History = {name: [(0, values)] for name, values in known.items()}
        self._time = 0

    def scene(self) -> Scene:
        marks = _AsOf(self._history, self._time)
        if self.supposing:
            return Scene(self._start.puzzle, self._start.marks, supposed=marks, assumed=self._assumed)
        return Scene(self._start.puzzle, marks)

    def mark(self, facts: Iterable[Fact]) -> None:
        for at, values in facts:
            before = self.scene().possible(at)
            left = tuple(value for value in dict.fromkeys(before) if value in values)
            if len(left) == 1 < min(len(values), len(before)) and isinstance(left[0], int):
                left *= 2  # A last candidate stays a pencil mark until a step writes it in.
            self._time += 1
            self._history.setdefault(at, []).append((self._time, left))

    def show(self, steps: Sequence[Step]) -> Scene:
        """Make these steps, and give the grid with their argument picked out."""
        picked = self.scene().picking(steps)
        self.mark(fact for step in steps for fact in step.conclusions)
        after = self.scene()
        return replace(picked, marks=after.marks, supposed=after.supposed)

    def suppose(self, facts: Sequence[Fact]) -> "Sheet":
        """An overlay for one case of a what-if."""
        overlay = Sheet(self.scene(), self._assumed | {fact.at for fact in facts})
        overlay.mark(facts)
        return overlay


class _AsOf(Marks):
    def __init__(self, history: History, time: int) -> None:
        self._history, self._time = history, time

    def __getitem__(self, name: str) -> tuple[Value, ...]:
        entries = self._history[name]
        if not (count := bisect_right(entries, self._time, key=itemgetter(0))):
            raise KeyError(name)
        return entries[count - 1][1]

    def __iter__(self) -> Iterator[str]:
        return (name for name, entries in self._history.items() if entries[0][0] <= self._time)

    def __len__(self) -> int:
        return sum(1 for _ in self)
