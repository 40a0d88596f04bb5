"""A solver's marks as text: values, then the places that have them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise

from deduce.core.board import Board
from deduce.core.errors import InputError
from deduce.core.lattice import place_of
from deduce.core.layer import Layer, Mark
from deduce.core.puzzle import Value
from deduce.core.wording import VISIT, place_in
from deduce.formats.text import quoted


def read_marks(board: Board, entries: Iterable[tuple[str, str]]) -> dict[str, frozenset[Value]]:
    """Read entries such as ("shaded", "r1c2 r3c3"), ("line", "r1c1-r1c2-r2c2"), ("1 2", "A") or ("not 5", "r1c1")."""
    marks: dict[str, frozenset[Value]] = {}
    prefixes = [layer.prefix for layer in dict.fromkeys(board.layers)]
    for key, places in entries:
        words = key.lower().replace(",", " ").split()
        for place in _places(places):
            name = _meant(board, prefixes, place, words)
            if name not in board.index:
                raise InputError(f"the marks name {quoted(name)}, which is not in this puzzle")
            values = _values(words, board.layers[board.index[name]], name)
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


def write_pencil(pencil: Mapping[str, Iterable[Value]]) -> dict[str, str]:
    """Likewise for notes, which are written out in full."""
    places: dict[str, list[str]] = {}
    for name, digits in sorted(pencil.items()):
        places.setdefault(" ".join(sorted(map(str, digits))), []).append(name)
    return {key: " ".join(names) for key, names in places.items()}


def as_masks(board: Board, marks: Mapping[str, Iterable[Value]]) -> list[Mark]:
    """The marks that have a variable on this board."""
    placed = [(board.index[name], values) for name, values in marks.items() if name in board.index]
    return [(var, board.layers[var].mask_of(values)) for var, values in placed]


def _places(places: str) -> Iterable[str]:
    for written in places.lower().replace(",", " ").split():
        place = place_in(written)
        pairs = (sorted(pair, key=lambda cell: place_of(cell) or (0, 0)) for pair in pairwise(place.split("-")))
        for name in list(map("-".join, pairs)) or [place.upper() if len(place) == 1 else place]:
            yield written.removeprefix(VISIT).removesuffix(place) + name


def _meant(board: Board, prefixes: list[str], place: str, words: list[str]) -> str:
    """Several layers may mark one place. The words tell which is meant, so its prefix can be left out."""
    names = [name for prefix in prefixes if (name := prefix + place) in board.index]
    fitting = (name for name in names if words and words[-1] in _spellings(board.layers[board.index[name]]))
    return next(fitting, names[0] if names else place)


@lru_cache(maxsize=16)
def _spellings(layer: Layer) -> dict[str, frozenset[Value]]:
    """A value goes by its name or its word. Shading, under any name, also goes by the general words for it."""
    every = frozenset(layer.values.values())
    spelled: dict[str, frozenset[Value]] = {}
    if "shaded" in layer.words:
        shaded = frozenset([layer.values[0]])
        spelled = {"shaded": shaded, "pillar": shaded, "open": every - shaded, "unshaded": every - shaded}
    for value in layer.named:
        words = (form.removeprefix("a ").removeprefix("an ") for form in layer.forms(value))
        spelled |= {word.lower(): frozenset([value]) for word in words if " " not in word}
    return spelled | {str(value).lower(): frozenset([value]) for value in every}


def _values(words: list[str], layer: Layer, name: str) -> frozenset[Value]:
    if words[:1] == ["not"] and words[1:2] != ["not"]:
        return frozenset(layer.values.values()) - _values(words[1:], layer, name)
    spelled = _spellings(layer)
    if not words or any(word not in spelled for word in words):
        takes = ", ".join(sorted(map(str, layer.values.values())))
        raise InputError(f"{name} cannot be marked {quoted(' '.join(words))}; it takes {takes}")
    return frozenset(value for word in words for value in spelled[word])
