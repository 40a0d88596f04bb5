"""What one picture shows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from deduce.core.puzzle import Value
from deduce.core.trace import Fact, Picture, Step, Witness

Marks = Mapping[str, tuple[Value, ...]]
"""The values still possible, for the places where something is known."""


@dataclass(frozen=True)
class Scene:
    puzzle: Picture
    marks: Marks = field(default_factory=dict)
    """The real marks, the new ones included."""
    new: frozenset[str] = frozenset()
    supposed: Marks = field(default_factory=dict)
    """Marks that hold only inside a what-if."""
    clues: frozenset[str] = frozenset()
    premises: frozenset[str] = frozenset()
    witness: Witness | None = None
    wrong: frozenset[str] = frozenset()
    """Mistakes, conflicting clues, or places where two solutions differ."""

    def after(self, steps: Iterable[Step]) -> "Scene":
        """The grid once these steps are made, with nothing picked out."""
        return Scene(self.puzzle, narrowed(self.marks, (fact for step in steps for fact in step.conclusions)))

    def showing(self, step: Step) -> "Scene":
        """The grid with a step made, and its argument picked out."""
        return replace(
            self.after([step]),
            new=frozenset(fact.at for fact in step.conclusions),
            clues=frozenset(step.clues),
            premises=frozenset(fact.at for fact in step.premises),
            witness=step.witness,
        )


def opening(puzzle: Picture) -> Scene:
    """The puzzle before any step."""
    return Scene(puzzle, {name: tuple(values) for name, values in puzzle["givens"].items()})


def narrowed(marks: Marks, facts: Iterable[Fact]) -> dict[str, tuple[Value, ...]]:
    known = dict(marks)
    for at, values in facts:
        known[at] = tuple(value for value in known.get(at, values) if value in values)
    return known
