"""The project's own puzzle file."""

import tomllib
from dataclasses import replace

from deduce import catalogue
from deduce.core.puzzle import Puzzle
from deduce.formats.assembly import BLANK, assemble, read_clues


def read_toml(text: str) -> Puzzle:
    table = tomllib.loads(text)
    genre = catalogue.genre_named(table["genre"])
    rows = [line.split() for line in table["grid"].replace("-", BLANK).splitlines() if line.strip()]
    puzzle = assemble(genre, len(rows[0]), [token for row in rows for token in row], table.get("regions", "").split())
    clues = dict(puzzle.clues)
    for side, tokens in table.get("outside", {}).items():
        placed = ((f"{side}{number}", token) for number, token in enumerate(tokens.split(), 1))
        clues |= read_clues(genre.outside_token or genre.token, placed)
    return replace(puzzle, clues=clues, title=table.get("title", ""), rules=tuple(table.get("rules", ())))
