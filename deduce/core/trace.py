"""The record of a solve, as plain data. Walkthroughs and pictures are made from this alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from deduce.core.phrase import Phrase
from deduce.core.puzzle import Value

FORMAT = 1

Status = Literal["solved", "contradiction", "ambiguous", "stuck", "budget"]


class Witness(TypedDict, total=False):
    """What to draw so that an argument can be checked by eye. Everything is given by name."""

    sight: list[list[str]]
    """Sight lines, each from one cell to another in its row or column."""
    wall: list[str]
    """Cells joined corner to corner, in order. A ring ends on its first cell."""
    area: list[str]
    """The cells that the argument is about: a pocket, a region, a row."""
    other: list[str]
    """A second set of cells, set against `area`: the other colour, the other region."""
    nodes: list[str]
    """Points of the loop to ring: cells, or corners where the loop joins corners."""
    path: list[str]
    """Segments to follow: a stretch of line, a corridor."""
    boundary: list[str]
    """Segments that a boundary cuts across."""
    supposed: list[list[Value]]
    """What a lookahead pencils in, each a place and its value. The opposite of a lone conclusion is implied."""


class Glyph(TypedDict, total=False):
    """How a clue is printed."""

    text: str
    shape: str
    """"circle", "square" or "diamond" in outline; "white" or "black" for a pearl; "wall" for a solid cell."""
    arrow: str
    """"up", "right", "down" or "left"."""
    small: bool
    """Whether the text stands in the corner of its cell, as a region's number does."""


class Overlay(TypedDict):
    """A clue that lies over several cells."""

    kind: str
    """"cage" or "cells" for an outline, "line", or "thermo" for a line with a bulb in its first cell."""
    cells: list[str]
    text: str
    """Written in the corner of the first cell."""
    clue: str
    """The name by which steps cite it."""


Anchor = Literal["cell", "edge", "corner", "outside"]


class Notation(TypedDict):
    """How the marks of one layer are written on the grid."""

    anchor: Anchor
    prefix: str
    """What stands before the place in the name of a mark."""
    symbols: dict[str, str]
    """The symbol of each value that is not a digit."""
    blank: list[Value]
    """The values that a finished grid does not show."""


class Picture(TypedDict):
    """The puzzle, as far as drawing and narration need it."""

    name: str
    """The genre as people call it."""
    title: str
    author: str
    notes: list[str]
    rows: int
    cols: int
    clues: dict[str, Glyph]
    overlays: NotRequired[list[Overlay]]
    regions: list[int]
    """The printed region of each cell, row by row, or empty."""
    loop: Literal["cells", "corners"] | None
    """What the loop joins."""
    light: NotRequired[bool]
    """Whether a cell of the first value lights its row and column, up to a wall."""
    layers: dict[str, list[Value]]
    """The values of each kind of variable that the puzzle has: "cell", "segment", "visit", "letter"."""
    notation: NotRequired[dict[str, Notation]]
    """By kind. Without it, each value has its usual symbol."""
    letters: list[str]
    givens: dict[str, list[Value]]
    """What the print already settles or narrows."""
    words: dict[str, list[str]]
    """How a value reads after "is" and after "are"."""
    rules: list[str]
    credit: str


class Fact(NamedTuple):
    """The value at a place is one of these."""

    at: str
    values: tuple[Value, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"at": self.at, "in": list(self.values)}


class Case(NamedTuple):
    assume: tuple[Fact, ...]
    steps: tuple["Step", ...]

    def to_dict(self) -> dict[str, Any]:
        return {"assume": [fact.to_dict() for fact in self.assume], "steps": [step.to_dict() for step in self.steps]}


class Step(NamedTuple):
    """A proof: the general rules, these clues and these premises give the conclusions. With none, they conflict."""

    technique: str
    tier: int
    text: str
    because: str
    """The argument of `text` without the marks that it ends in."""
    clues: tuple[str, ...]
    premises: tuple[Fact, ...]
    conclusions: tuple[Fact, ...]
    cases: tuple[Case, ...] = ()
    witness: Witness | None = None
    lookahead: bool = False
    """Whether a named step supposes a mark and draws further marks from it before a rule breaks."""
    phrase: Phrase = Phrase()
    """`because` as data, for the narrator."""
    gist: Phrase = Phrase()
    """The same for a reader who has seen the technique at work, if it can be put more briefly."""

    def walk(self) -> Iterator["Step"]:
        """This step, then every step inside its cases."""
        yield self
        for case in self.cases:
            for step in case.steps:
                yield from step.walk()

    @property
    def length(self) -> int:
        """How many steps its cases hold, nested ones counted."""
        return sum(1 + step.length for case in self.cases for step in case.steps)

    @property
    def shortest(self) -> Phrase:
        return self.gist if self.gist.parts else self.phrase

    @property
    def idea(self) -> Phrase:
        """Equal for steps that make the same argument from like clues in different places."""
        return self.shortest.anywhere

    def to_dict(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "tier": self.tier,
            "lookahead": self.lookahead,
            "text": self.text,
            "because": self.because,
            "clues": list(self.clues),
            "premises": [{"at": at, "in": list(values)} for at, values in self.premises],
            "conclusions": [{"at": at, "in": list(values)} for at, values in self.conclusions],
            "cases": [case.to_dict() for case in self.cases],
            "witness": dict(self.witness or {}),
        }


class Entry(TypedDict):
    """A technique in a trace's glossary."""

    title: str
    tier: int
    summary: str
    bookkeeping: bool
    copies: bool


class Worked(TypedDict):
    """One clue worked out on the solved grid."""

    text: str
    clues: list[str]
    witness: Witness


@dataclass(frozen=True)
class Trace:
    genre: str
    puzzle: Picture
    status: Status
    steps: tuple[Step, ...]
    solution: Mapping[str, Any] | None
    techniques: Mapping[str, Entry]
    worked: Worked | None = None
    conflict: tuple[str, ...] = ()
    """With no solution: clues that cannot all hold."""
    differ: Mapping[str, tuple[Value, Value]] = field(default_factory=dict)
    """With several solutions: the places where two of them differ, and what each has there."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "genre": self.genre,
            "puzzle": self.puzzle,
            "status": self.status,
            "steps": [step.to_dict() for step in self.steps],
            "solution": self.solution,
            "techniques": self.techniques,
            "worked": self.worked,
            "conflict": list(self.conflict),
            "differ": {name: list(values) for name, values in self.differ.items()},
        }

    def _repr_svg_(self) -> str:
        from deduce.notebook import trace_svg

        return trace_svg(self)
