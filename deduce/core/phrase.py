"""Reasons as data: words, verbs that change inside a what-if, and mentions of clues."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple, Self

OPENS = "\N{MATHEMATICAL LEFT ANGLE BRACKET}"
_PIECE = re.compile(rf"\[([^][|]*)\|([^][|]*)\]|{OPENS}(.*?)¦(.*?)\N{{MATHEMATICAL RIGHT ANGLE BRACKET}}")


def mention(what: str, where: str) -> str:
    """A clue's name for use in a reason: "the 8", "in r1c3". The narrator leaves the place out once it is known."""
    return f"{OPENS}{what}¦{where}\N{MATHEMATICAL RIGHT ANGLE BRACKET}"


class Argument(str):
    """A reason's words, with what a plain string cannot say about them."""

    gist: str
    """The argument for a reader who has seen the technique at work. Steps with equal gists are told as one."""
    lookahead: bool
    """Whether it supposes a mark and draws further marks from it before a rule breaks."""

    def __new__(cls, whole: str, *, gist: str = "", lookahead: bool = False) -> Self:
        argument = super().__new__(cls, whole)
        argument.gist, argument.lookahead = gist, lookahead
        return argument


class Mention(NamedTuple):
    what: str
    where: str

    @property
    def clue(self) -> "Mention":
        """The same wherever it stands in a sentence."""
        return Mention(self.what[:1].lower() + self.what[1:], self.where)


class Verb(NamedTuple):
    real: "Phrase"
    supposed: "Phrase"


class Phrase(NamedTuple):
    parts: tuple[str | Mention | Verb, ...] = ()

    @classmethod
    def of(cls, text: str) -> "Phrase":
        """From a reason's words, in which "[sees|would see]" is a verb and `mention` gives a clue."""
        parts: list[str | Mention | Verb] = []
        at = 0
        for found in _PIECE.finditer(text):
            real, supposed, what, where = found.groups()
            parts += [text[at : found.start()], Mention(what, where) if what else Verb(cls.of(real), cls.of(supposed))]
            at = found.end()
        return cls(tuple(filter(None, (*parts, text[at:]))))

    def in_mood(self, supposed: bool) -> Iterator[str | Mention]:
        for part in self.parts:
            if isinstance(part, Verb):
                yield from part[supposed].in_mood(supposed)
            else:
                yield part

    @property
    def mentions(self) -> list[Mention]:
        return list(dict.fromkeys(part.clue for part in self.in_mood(False) if isinstance(part, Mention)))

    @property
    def anywhere(self) -> "Phrase":
        """Without the places of its clues."""
        return Phrase(tuple(part.clue.what if isinstance(part, Mention) else part for part in self.in_mood(False)))

    def said(self, supposed: bool = False, unique: Container[Mention] = (), in_view: Iterable[Mention] = ()) -> str:
        """As English. A `unique` clue is named without its place once it is in view."""
        words, placed = [], set(in_view)
        for part in self.in_mood(supposed):
            if isinstance(part, Mention):
                words.append(part.what if part.clue in placed and part.clue in unique else " ".join(part))
                placed.add(part.clue)
            else:
                words.append(part)
        return "".join(words)


def conditional(text: str) -> str:
    """A reason's words with every verb as it is under a supposition, and the mentions kept."""
    return "".join(part if isinstance(part, str) else mention(*part) for part in Phrase.of(text).in_mood(True))
