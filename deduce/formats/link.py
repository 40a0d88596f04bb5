"""Links of puzz.link, pzv.jp and pzprxs: GENRE/WIDTH/HEIGHT/BODY."""

import re
from contextlib import suppress
from urllib.parse import unquote

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.lattice import lattice
from deduce.core.puzzle import Puzzle
from deduce.formats.assembly import assemble, side_length
from deduce.formats.dialects import dialect_for_writing, dialect_of, settle_genre
from deduce.formats.link_body import Body
from deduce.formats.pzprv3 import read_pzprv3
from deduce.formats.text import quoted


def read_link(link: str, asked: Genre | None) -> Puzzle:
    parts = link.split("?", 1)[-1].replace("&amp;", "&").split("&")
    query = next((part for part in parts if not re.match(r"\w+=", part)), "")
    if re.match("(v:[^/]*/)?pzprv3", plain := unquote(query)):
        return read_pzprv3(plain, asked)
    if query.startswith("hitori") and "%" in query:
        with suppress(InputError):  # Old Hitori links have a bare % for a "?".
            return _read_query(query, asked)
    return _read_query(plain, asked)


def to_link(puzzle: Puzzle) -> str:
    """A puzz.link link. It holds the clues, without title or marks."""
    dialect = dialect_for_writing(puzzle, "a link")
    body = dialect.pack(puzzle)
    # The closing slash keeps a final "." from being taken for punctuation.
    return f"https://puzz.link/p?{dialect.pzpr}/{puzzle.cols}/{puzzle.rows}/{body}{'' if body[-1].isalnum() else '/'}"


def _read_query(query: str, asked: Genre | None) -> Puzzle:
    name, width, height, text = [*query.split("/", 3), "", "", ""][:4]
    if not name or not width:
        raise InputError(f"expected a link such as https://puzz.link/p?GENRE/WIDTH/HEIGHT/CLUES, not {quoted(query)}")
    genre = settle_genre(re.sub("_(edit|play)$", "", name), asked, "the link")
    dialect = dialect_of(genre, "a link")
    if width[0].isalpha():
        raise InputError(f"the link declares non-standard rules with {quoted(width)}; variants are not supported")
    cols, rows = side_length(width, "link's width"), side_length(height, "link's height")
    body = Body(text, lattice(rows, cols))
    cells = dialect.unpack(body)
    body.finish()
    puzzle = assemble(genre, cols, cells, body.rooms)
    if dialect.answer == "digits":  # No other genre's link can spell a layout that its genre refuses.
        catalogue.board_of(puzzle)
    return puzzle
