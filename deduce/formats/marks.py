"""A solver's marks as text: values, then the places that have them."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from deduce.core.board import Board
from deduce.core.errors import InputError
from deduce.core.lattice import place_of
from deduce.core.layer import Mark
from deduce.core.puzzle import Value
from deduce.core.wording import VISIT
from deduce.formats.text import quoted


def read_marks(board: Board, entries: Iterable[tuple[str, str]]) -> dict[str, frozenset[Value]]:
    """Read entries such as ("shaded", "r1c2 r3c3"), ("line", "r1c1-r1c2-r2c2"), ("1 2", "A") or ("not 5", "r1c1")."""
    marks: dict[str, frozenset[Value]] = {}
    for key, places in entries:
        words = key.lower().replace(",", " ").split()
        for name in _names(places, on_loop=words[-1:] in (["on"], ["off"])):
            if name not in board.index:
                raise InputError(f"the marks name {quoted(name)}, which is not in this puzzle")
            values = _values(words, frozenset(board.layers[board.index[name]].values.values()), name)
            marks[name] = marks.get(name, values) & values
            if not marks[name]:
                raise InputError(f"the marks for {name} contradict each other")
    return marks


def write_marks(board: Board, marks: Mapping[str, Iterable[Value]]) -> dict[str, str]:
    """The entries that `read_marks` reads back."""
    places: dict[str, list[str]] = {}
    for var, mask in sorted(as_masks(board, marks)):
        kept, gone = (board.layers[var].values_in(side) for side in (mask, ~mask))
        if gone:
            words = kept if len(kept) <= len(gone) else ("not", *gone)
            places.setdefault(" ".join(map(str, words)), []).append(board.names[var].removeprefix(VISIT))
    return {key: " ".join(names) for key, names in places.items()}


def as_masks(board: Board, marks: Mapping[str, Iterable[Value]]) -> list[Mark]:
    """The marks that have a variable on this board."""
    placed = [(board.index[name], values) for name, values in marks.items() if name in board.index]
    return [(var, board.layers[var].mask_of(values)) for var, values in placed]


def _names(places: str, on_loop: bool) -> Iterable[str]:
    for place in places.replace(",", " ").split():
        stops = place.lower().removeprefix(VISIT).split("-")
        if len(stops) > 1:
            yield from ("-".join(sorted(pair, key=lambda cell: place_of(cell) or (0, 0))) for pair in pairwise(stops))
        else:
            yield place.upper() if len(place) == 1 else VISIT * on_loop + stops[0]


def _values(words: list[str], possible: frozenset[Value], name: str) -> frozenset[Value]:
    if words[:1] == ["not"] and words[1:2] != ["not"]:
        return possible - _values(words[1:], possible, name)
    spelled = {str(value): frozenset([value]) for value in possible}
    if "shaded" in possible:
        spelled |= {"open": possible - {"shaded"}, "unshaded": possible - {"shaded"}, "pillar": spelled["shaded"]}
    if not words or any(word not in spelled for word in words):
        raise InputError(f"{name} cannot be marked {quoted(' '.join(words))}; it takes {', '.join(sorted(spelled))}")
    return frozenset(value for word in words for value in spelled[word])
