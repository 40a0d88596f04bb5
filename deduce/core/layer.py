"""Kinds of variable, and the bit masks that hold their candidates."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from deduce.core.puzzle import Value

PENCIL = 1 << 29
"""Set beside the candidates of a many-valued variable until a step writes its value in.

So a last candidate is a step of its own, as it is on paper, and a single bit always means "settled".
"""

ANY = -1
"""As a watch: wake on any change."""

LEFT_BLANK = ("open", "cross")
"""Values that people do not trouble to mark on a finished grid."""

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
    """"cell", "segment", "visit" or "letter": where it is drawn."""
    values: Mapping[int, Value]
    """The value that each bit position stands for."""
    words: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """How a value reads after "is" and after "are": {"shaded": ("a pillar", "pillars")}."""
    derived: bool = False
    """Follows from the other layers or does not matter, so it never tells two solutions apart."""
    sides: tuple[int, ...] = ()
    """A coarse split that solvers try before single values, such as shaded or not."""

    @cached_property
    def every(self) -> int:
        return sum(1 << bit for bit in self.values)

    @cached_property
    def blank(self) -> int:
        """The mask of a variable about which nothing is known."""
        return self.every if len(self.values) == 2 else self.every | PENCIL

    def decides(self, mask: int) -> bool:
        """Whether a mark gives a value or a side, rather than just striking out candidates."""
        return is_single(mask) or mask & self.every in self.sides

    def values_in(self, mask: int) -> tuple[Value, ...]:
        return tuple(value for bit, value in self.values.items() if mask >> bit & 1)

    def mask_of(self, values: Iterable[Value]) -> int:
        wanted = set(values)
        return sum(1 << bit for bit, value in self.values.items() if value in wanted)
