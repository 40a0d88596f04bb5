"""Links of puzz.link, pzv.jp and pzprxs: GENRE/WIDTH/HEIGHT/BODY."""

import re
from urllib.parse import unquote

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.lattice import lattice
from deduce.core.puzzle import Puzzle
from deduce.formats.assembly import assemble, quoted, side_length
from deduce.formats.link_body import Body

_NAMES = {"slither": "slitherlink", "mashu": "masyu", "pearl": "masyu"}
_READERS = {
    "kurodoko": Body.numbers,
    "sudoku": Body.numbers,
    "slitherlink": Body.counts,
    "masyu": Body.pearls,
    "hitori": Body.full_grid,
    "country": Body.numbered_rooms,
}


def read_link(link: str) -> Puzzle:
    query = re.sub(r"^(\w+=[^&]*&)*", "", link.split("?", 1)[-1]).partition("&")[0]
    name, *parts = (query if query.startswith("hitori/") else unquote(query)).split("/", 3)
    name = re.sub("_(edit|play)$", "", name)
    genre = catalogue.genre_named(_NAMES.get(name, name))
    if parts and not parts[0].isdigit():
        raise InputError(f"the link declares non-standard rules ({quoted(parts[0])})")
    width, height, text = [*parts, "", "", ""][:3]
    cols, rows = side_length(width, "width"), side_length(height, "height")
    body = Body(text, lattice(rows, cols))
    cells = _READERS[genre.name](body)
    body.finish()
    return assemble(genre, cols, cells, body.rooms)
