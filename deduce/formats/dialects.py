"""Which genre a source means, and that genre's codec for it."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import C, Codec, Genre
from deduce.core.puzzle import Puzzle


@dataclass(frozen=True)
class OwnLinks(Codec):
    """Links of a site that only this genre uses."""

    pattern: str
    """Found in such a link, and in no other."""
    read: Callable[[str], Puzzle]
    """Raises InputError if the link holds no puzzle of the genre."""


def genre_called(name: str) -> Genre:
    return catalogue.genre_named(unicodedata.normalize("NFKC", name))


def settle_genre(named: str | None, asked: Genre | None, source: str) -> Genre:
    """The genre that the source names, or else the one that the user asked for."""
    if not named:
        if asked is None:
            raise InputError(f"{source} does not name its genre; give one", at_prompt=" with --genre")
        return asked
    genre = genre_called(named)
    if asked not in (None, genre):
        raise InputError(
            f"{source} holds a {genre.title} puzzle, which is not the genre given", at_prompt=" with --genre"
        )
    return genre


def all_codecs(kind: type[C]) -> list[tuple[Genre, C]]:
    genres = catalogue.genres().values()
    return [(genre, codec) for genre in genres for codec in genre.codecs if isinstance(codec, kind)]


def codec_of(genre: Genre, kind: type[C], format_name: str) -> C:
    if (codec := genre.codec(kind)) is None:
        raise InputError(f"{format_name} cannot hold a {genre.title} puzzle; use a TOML file")
    return codec


def written_as(puzzle: Puzzle, kind: type[C], format_name: str) -> tuple[Genre, C]:
    if puzzle.rules:
        raise InputError(f"{format_name} cannot hold a puzzle with further rules; use a TOML file")
    genre = catalogue.genre_of(puzzle)
    return genre, codec_of(genre, kind, format_name)
