"""The stops that a page steps through, under the one numbering of its anchors, margin, counter and frames."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from deduce.narration.walkthrough import Branch, Passage


class Block(NamedTuple):
    """A passage with its numbers. What opens under stop 7 is 7.1, 7.2 and so on, through all its cases."""

    passage: Passage
    number: str = ""
    """Empty if it tells no step, or if its sentences have the numbers."""
    sentences: tuple["Block", ...] = ()
    cases: tuple[tuple[Branch, tuple["Block", ...]], ...] = ()
    closing: str = ""
    """The number of a what-if's conclusion, which follows its cases."""
    folded: tuple["Block", ...] = ()


class Stop(NamedTuple):
    number: str
    passage: Passage


class Numbering:
    """Numbers passages in the order in which they are read."""

    def __init__(self, under: str = "") -> None:
        self._numbers = (f"{under}{number}" for number in count(1))

    def blocks(self, passages: Iterable[Passage]) -> tuple[Block, ...]:
        return tuple(map(self._block, passages))

    def _block(self, passage: Passage) -> Block:
        if passage.parts and not passage.cases and not passage.folded:
            return Block(passage, sentences=self.blocks(passage.parts))
        if not passage.scene:
            return Block(passage)
        number = next(self._numbers)
        inner = Numbering(f"{number}.")
        cases = tuple((case, inner.blocks(case.chain)) for case in passage.cases)
        closing = next(inner._numbers) if cases and passage.closing else ""
        return Block(passage, number, cases=cases, closing=closing, folded=inner.blocks(passage.folded))


def stops(blocks: Iterable[Block], supposed: bool = True) -> Iterator[Stop]:
    """In reading order. Without `supposed`, only the main line: nothing inside a what-if."""
    for block in blocks:
        if block.number:
            yield Stop(block.number, block.passage)
        if supposed:
            yield from stops(link for _, chain in block.cases for link in chain)
            if block.closing:
                yield Stop(block.closing, block.passage)
        yield from stops((*block.sentences, *block.folded), supposed)
