"""What one picture shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from deduce.core.lattice import Place, place_of
from deduce.core.puzzle import Value
from deduce.core.trace import Fact, Picture, Step, Witness
from deduce.core.wording import VISIT, kind_of

Marks = Mapping[str, tuple[Value, ...]]
"""The values still possible, for the places where something is known. A single value is a settled one."""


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
    struck: Marks = field(default_factory=dict)
    """The values that the new marks have just ruled out."""
    window: tuple[range, range] | None = None
    """The rows and columns of a close-up, counted from 0. None shows the whole grid."""

    def after(self, steps: Iterable[Step]) -> "Scene":
        """The grid once these steps are made, with nothing picked out."""
        return Scene(self.puzzle, narrowed(self.marks, (fact for step in steps for fact in step.conclusions)))

    def showing(self, step: Step) -> "Scene":
        """The grid with a step made, and its argument picked out."""
        return replace(self.picking([step]), marks=self.after([step]).marks)

    def picking(self, steps: Sequence[Step]) -> "Scene":
        """The grid before these steps, with what they use and what they are about to mark picked out."""
        made = narrowed({}, (fact for step in steps for fact in step.conclusions))
        return replace(
            self,
            new=frozenset(made),
            clues=frozenset(clue for step in steps for clue in step.clues),
            premises=frozenset(fact.at for step in steps for fact in step.premises),
            witness=next((step.witness for step in steps if step.witness), None),
            struck={at: tuple(value for value in self.possible(at) if value not in left) for at, left in made.items()},
        )

    def possible(self, name: str) -> tuple[Value, ...]:
        """The values that a place may still take, suppositions counted."""
        return self.supposed.get(name) or self.marks.get(name) or tuple(self.puzzle["layers"][kind_of(name)])


def opening(puzzle: Picture) -> Scene:
    """The puzzle before any step."""
    return Scene(puzzle, {name: tuple(values) for name, values in puzzle["givens"].items()})


def narrowed(marks: Marks, facts: Iterable[Fact]) -> dict[str, tuple[Value, ...]]:
    known = dict(marks)
    for at, values in facts:
        known[at] = tuple(value for value in known.get(at, values) if value in values)
    return known


def places_of(names: Iterable[str]) -> list[Place]:
    """Where these cells, segments and visits lie. Letters and outside clues lie nowhere on the grid."""
    return [place for name in names for end in name.removeprefix(VISIT).split("-") if (place := place_of(end))]
