"""A named way to deduce, with its lesson and its example."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Site
from deduce.core.grid import Grid
from deduce.core.rule import Need, Rule, is_met

Find = Callable[[Grid, Any], Iterator[Deduction]]
Sites = Callable[[Board], Iterable[Site]]


@dataclass(frozen=True)
class Example:
    """A position in which a technique applies, held as text so that it imports no genre.

    Rows end in a line break or "/". Marks read "shaded: r1c2 r3c3; line: r1c1-r1c2-r1c3; not 4 5: r2c2".
    """

    genre: str
    grid: str
    finds: str = ""
    """Marks that the technique makes here, in one step."""
    marks: str = ""
    regions: str = ""
    outside: Mapping[str, str] = field(default_factory=dict, hash=False)
    rules: tuple[str, ...] = ()
    declaration: str = ""
    """TOML that declares the genre, in which case `genre` is not read."""
    drawn: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Cages and lines by kind: {"cage": "3: r1c1 r1c2 / 7: r2c1 r2c2"}."""


@dataclass(frozen=True, eq=False)
class Lesson:
    """What can be looked up under a name that appears in a trace."""

    name: str
    tier: int
    text: str
    """A summary in one sentence, then paragraphs for a learner."""
    example: Example | None = None
    title: str = ""
    bookkeeping: bool = False
    """Done without thinking as soon as it applies, like opening the cells round a pillar."""
    copies: bool = False
    """Only carries what is known about one place over to another that holds the same value."""
    lookahead: bool = False
    """Every step of it is a lookahead. Where only some are, each `Argument` says so."""
    formerly: tuple[str, ...] = ()
    """The names of released techniques that this one has taken in. They still find it."""

    @property
    def summary(self) -> str:
        return " ".join(self.text.partition("\n\n")[0].split())


@dataclass(frozen=True, eq=False, kw_only=True)
class Technique(Lesson):
    example: Example
    needs: tuple[Need, ...]
    sites: Sites
    find: Find
    harder: Find | None = None
    """The same idea carried further. Its steps go by the same name, one tier up."""
    cost: int = 1
    """How many times dearer a try is than reading what its site watches, so that budgets follow the time taken."""

    @property
    def forms(self) -> list["Technique"]:
        return [self, replace(self, tier=self.tier + 1, find=self.harder, harder=None)] if self.harder else [self]

    def applies_to(self, rules: Sequence[Rule]) -> bool:
        return all(is_met(need, rules) for need in self.needs)


def technique(
    *,
    tier: int,
    needs: Need | tuple[Need, ...],
    on: Sites,
    example: Example,
    title: str = "",
    bookkeeping: bool = False,
    copies: bool = False,
    lookahead: bool = False,
    formerly: tuple[str, ...] = (),
    harder: Find | None = None,
    cost: int = 1,
) -> Callable[[Find], Technique]:
    """Make a technique of a function that yields every deduction of its kind at one site.

    It is tried on boards that have all the rules it `needs`, and only while no rule is broken. Its docstring is
    its lesson. Techniques that share one `on` function share the cost of setting it up.
    """
    if tier not in (1, 2, 3, 4):
        raise ValueError(f"a technique's tier is 1 to 4, not {tier}")
    if harder and tier == 4:
        raise ValueError("a technique of tier 4 has no harder form")

    def decorate(find: Find) -> Technique:
        name = find.__name__.replace("_", "-")
        return Technique(
            name=name,
            tier=tier,
            text=inspect.getdoc(find) or "",
            example=example,
            title=title or name.replace("-", " ").capitalize(),
            bookkeeping=bookkeeping,
            copies=copies,
            lookahead=lookahead,
            formerly=formerly,
            needs=needs if isinstance(needs, tuple) else (needs,),
            sites=on,
            find=find,
            harder=harder,
            cost=cost,
        )

    return decorate
