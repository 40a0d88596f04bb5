"""How a genre's puzzles are set: what is laid out before an answer is drawn, and what may be taken away afterwards."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from deduce.core.rule import Rule

Cut = Callable[[str, str], str]
"""From a clue's name and token to a token that says less, or to "" for no clue at all."""


def erase(name: str, token: str) -> str:
    return ""


def silence(name: str, token: str) -> str:
    return "?"


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The default suits a genre whose puzzles are nothing but clues on a blank grid."""

    scattered: Mapping[str, float] = field(default_factory=dict)
    """Tokens that are part of the layout, as walls are, each with the share of the cells that it takes."""
    rooms: Literal["free", "oblong", "as many as rows", "as long as rows"] = "free"
    """How regions are drawn, if the genre has them."""
    largest_room: int = 9
    """Of the free ones."""
    waived: tuple[type[Rule], ...] = ()
    """Rules that an answer is drawn without, since the clues that are read off it will meet them."""
    cuts: tuple[Cut, ...] = (erase,)
    """The ways to dig a clue. Earlier ones tend to be tried first. With none, the answer is reshaped instead."""
    work: int = 4000
    """For each cell. A draft that takes more to solve is no pleasure, and is passed over."""
    what_ifs: tuple[int, int] | None = None
    """The most that a puzzle below the top level may need, and the most steps in one, if they are hard to follow."""
    longest_side: int = 20
    """Of the largest grid that can be made in a reasonable time."""
    on_demand: bool = True
    """Whether practice makes new puzzles while a learner waits, or keeps to stored ones."""
    obstacle: str = ""
    """Why its puzzles cannot be generated, if that is known."""
