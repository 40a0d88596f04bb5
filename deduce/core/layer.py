"""Kinds of variable, and the bit masks that hold their candidates."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from deduce.core.puzzle import Value
from deduce.core.trace import Anchor, Notation, Picture
from deduce.core.wording import prefix_of

PENCIL = 1 << 29
"""Set beside the candidates of a many-valued variable until a step writes its value in.

So a last candidate is a step of its own, as it is on paper, and a single bit always means "settled".
"""

ANY = -1
"""As a watch: wake on any change."""

LEFT_BLANK = ("open", "empty", "cross")
"""Values that people do not trouble to mark on a finished grid, unless a layer says otherwise."""

USUAL_SYMBOLS = {"shaded": "shade", "open": "dot", "empty": "dot", "on": "ring", "off": "cross"}
USUAL_ANCHORS: dict[str, Anchor] = {"segment": "edge", "letter": "outside"}

Mark = tuple[int, int]
"""A variable, and a mask of the values that it may take. `~mask` rules values out."""


def is_single(mask: int) -> bool:
    return mask & (mask - 1) == 0


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


@dataclass(frozen=True, eq=False)
class Layer:
    """One kind of thing to decide: the cells, the loop's segments, the letters of a cipher."""

    kind: str
    """Its name, which no other layer of the board has: "cell", "segment", "visit", "letter" or one's own."""
    values: Mapping[int, Value]
    """The value that each bit position stands for."""
    words: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """How a value reads after "is" and after "are": {"shaded": ("a pillar", "pillars")}."""
    derived: bool = False
    """Follows from the other layers or does not matter, so it never tells two solutions apart."""
    sides: tuple[int, ...] = ()
    """A coarse split that solvers try before single values, such as shaded or not."""
    at: Anchor | None = None
    """Where its marks go. A segment's go on an edge, a letter's outside the grid, and others' in a cell."""
    symbols: Mapping[str, str] = field(default_factory=dict)
    """How a value is drawn, where its name does not say: {"tree": "triangle"}. See drawing/signs.py."""
    left_blank: tuple[Value, ...] = LEFT_BLANK
    """The values that people do not trouble to mark on a finished grid."""
    listed_as: Mapping[str, str] = field(default_factory=dict)
    """The key under which a solution lists the places with a value, if not its name: {"bulb": "bulbs"}."""

    @property
    def anchor(self) -> Anchor:
        return self.at or USUAL_ANCHORS.get(self.kind, "cell")

    @property
    def prefix(self) -> str:
        return prefix_of(self.kind)

    @cached_property
    def digits(self) -> list[int]:
        return [value for value in self.values.values() if isinstance(value, int)]

    @cached_property
    def named(self) -> list[str]:
        """The values that are not digits."""
        return [value for value in self.values.values() if isinstance(value, str)]

    @cached_property
    def candidates(self) -> tuple[Value, ...]:
        """The values that are pencilled in: its digits, if it has any."""
        return tuple(self.digits or self.named)

    def symbol(self, value: Value) -> str:
        """A digit has none."""
        return "" if isinstance(value, int) else self.symbols.get(value) or USUAL_SYMBOLS.get(value, value)

    def forms(self, value: Value) -> tuple[str, str]:
        """How a value reads after "is" and after "are"."""
        return self.words.get(str(value), (str(value), str(value)))

    def notation(self) -> Notation:
        return {
            "anchor": self.anchor,
            "prefix": self.prefix,
            "symbols": {value: self.symbol(value) for value in self.named},
            "blank": [value for value in self.values.values() if value in self.left_blank],
        }

    @cached_property
    def every(self) -> int:
        return sum(1 << bit for bit in self.values)

    @cached_property
    def blank(self) -> int:
        """The mask of a variable about which nothing is known."""
        return self.every if len(self.values) == 2 else self.every | PENCIL

    @cached_property
    def unmarked(self) -> int:
        """The mask of the values that are left blank."""
        return self.mask_of(self.left_blank)

    def decides(self, mask: int) -> bool:
        """Whether a mark gives a value or a side, rather than just striking out candidates."""
        return is_single(mask) or mask & self.every in self.sides

    def values_in(self, mask: int) -> tuple[Value, ...]:
        return tuple(value for bit, value in self.values.items() if mask >> bit & 1)

    def mask_of(self, values: Iterable[Value]) -> int:
        wanted = set(values)
        return sum(1 << bit for bit, value in self.values.items() if value in wanted)


def layers_of(puzzle: Picture) -> dict[str, Layer]:
    """The layers that a picture was made from, by kind, as far as it tells of them."""
    words = {value: (one, many) for value, (one, many) in puzzle["words"].items()}
    layers = {kind: Layer(kind, dict(enumerate(values)), words) for kind, values in puzzle["layers"].items()}
    for kind, said in puzzle.get("notation", {}).items():
        layers[kind] = replace(layers[kind], at=said["anchor"], symbols=said["symbols"], left_blank=(*said["blank"],))
    return layers
