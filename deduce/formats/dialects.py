"""What other programs call each genre, and how they store it."""

import unicodedata
from collections.abc import Callable
from typing import Literal, NamedTuple

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.puzzle import Puzzle
from deduce.formats import link_packing as pack
from deduce.formats.link_body import Body


class Dialect(NamedTuple):
    pzpr: str
    """Its name in links and pzprv3."""
    tatham: str | None
    penpa: tuple[str, ...]
    """Its tags."""
    answer: Literal["shades", "edges", "links", "digits"]
    """What a solver marks. Edges join corners; links join cells."""
    unpack: Callable[[Body], list[str]]
    pack: Callable[[Puzzle], str]


DIALECTS = {
    "kurodoko": Dialect("kurodoko", "range", ("kurodoko", "kuromasu"), "shades", Body.numbers, pack.numbers),
    "hitori": Dialect("hitori", "singles", ("hitori",), "shades", Body.full_grid, pack.full_grid),
    "slitherlink": Dialect("slither", "loopy", ("slitherlink",), "edges", Body.counts, pack.counts),
    "masyu": Dialect("mashu", "pearl", ("masyu",), "links", Body.pearls, pack.pearls),
    "country": Dialect("country", None, ("country road",), "links", Body.numbered_rooms, pack.numbered_rooms),
    "sudoku": Dialect("sudoku", "solo", ("classic",), "digits", Body.numbers, pack.numbers),
}

_GENRES = {other: name for name, known in DIALECTS.items() for other in (known.pzpr, known.tatham, *known.penpa)}


def genre_called(name: str) -> Genre:
    """A genre by its own name or by another program's."""
    name = unicodedata.normalize("NFKC", name)
    return catalogue.genre_named(_GENRES.get(name.strip().lower(), name))


def settle_genre(named: str | None, asked: Genre | None, source: str) -> Genre:
    """The genre that the source names, or else the one that the user asked for."""
    if not named:
        if asked is None:
            raise InputError(f"{source} does not name its genre; give one with --genre")
        return asked
    genre = genre_called(named)
    if asked not in (None, genre):
        raise InputError(f"{source} holds a {genre.title} puzzle, which is not the genre given with --genre")
    return genre


def dialect_of(genre: Genre, format_name: str) -> Dialect:
    if genre.name not in DIALECTS:
        raise InputError(f"{format_name} cannot hold a {genre.title} puzzle; use a TOML file")
    return DIALECTS[genre.name]


def dialect_for_writing(puzzle: Puzzle, format_name: str) -> Dialect:
    if puzzle.rules:
        raise InputError(f"{format_name} cannot hold a puzzle with further rules; use a TOML file")
    return dialect_of(catalogue.genre_named(puzzle.genre), format_name)
