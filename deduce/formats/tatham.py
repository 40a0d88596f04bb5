"""Simon Tatham's puzzles: game IDs, web links and save files."""

import re
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.puzzle import Puzzle
from deduce.core.wording import counted
from deduce.formats.assembly import BLANK, assemble, several, side_length
from deduce.formats.dialects import dialect_of, settle_genre
from deduce.formats.text import quoted

_SINGLES = digits + ascii_lowercase + ascii_uppercase
# Difficulty, symmetry, the square grid and Pearl's "allow unsoluble" leave the rules as they are.
_HARMLESS = re.compile(r"[rm]d?[0-9]+|d[a-z]|t0(?![0-9])|[an]")
_VARIANTS = {"x": "diagonals", "j": "jigsaw boxes", "k": "killer cages", "t": "a grid that is not square"}


def read_web_link(link: str, asked: Genre | None) -> Puzzle:
    page, _, game_id = link.partition("#")
    genre = settle_genre(page.rpartition("/")[2].removesuffix(".html"), asked, "the link")
    return read_game_id(game_id, genre)


def read_save_file(text: str, asked: Genre | None) -> Puzzle:
    if (count := text.count("SAVEFILE:")) > 1:
        raise several(count)
    records = {key: value.strip() for key, value in re.findall(r"^([A-Z]{1,8}) *:[0-9]+:(.*)", text, re.MULTILINE)}
    if missing := [key for key in ("GAME", "CPARAMS", "DESC") if key not in records]:
        raise InputError(f"the save file has no {missing[0]} record")
    genre = settle_genre(records["GAME"], asked, "the save file")
    puzzle = read_game_id(f"{records['CPARAMS']}:{records['DESC']}", genre)
    return replace(puzzle, notes=("The moves in the save file were not read.",) if "MOVE" in records else ())


def read_game_id(game_id: str, asked: Genre | None) -> Puzzle:
    game_id = unquote(game_id)
    if "#" in game_id:
        raise InputError("this is a random seed, which holds no clues; copy the game ID from Game > Specific")
    if not (found := re.fullmatch(r"([0-9]++)(?:x([0-9]++))?+([^:]*):(.*)", game_id)):
        raise InputError(f"expected a game ID such as 7x5:b8d4b6_8k7_4b4d8b, not {quoted(game_id)}")
    genre = settle_genre(None, asked, "a game ID")
    if (game := dialect_of(genre, "a game ID").tatham) is None:
        raise InputError(f"Simon Tatham's collection has no {genre.title}")
    if flags := _HARMLESS.sub("", found[3]):
        asks = _VARIANTS.get(flags[0], "an unknown option")
        raise InputError(f"the game ID asks for {asks} with {quoted(flags)}; variants are not supported")
    first, second = side_length(found[1], "width"), side_length(found[2] or found[1], "height")
    cols, rows = (side_length(first * second, "width"),) * 2 if game == "solo" else (first, second)
    puzzle = assemble(genre, cols, _cells(game, found[4], rows * cols))
    boxes = catalogue.board_of(puzzle).regions
    if game == "solo" and boxes[:cols].count(boxes[0]) != second:
        raise InputError(f"the game ID has boxes {second} wide and {first} high, which are not the regular boxes")
    return puzzle


def _cells(game: str, description: str, count: int) -> list[str]:
    cells: list[str] = []
    for found in re.finditer("[0-9]+|[^_]" if game in ("range", "solo") else ".", description):
        token = found[0]
        if not (token.isascii() and token.isalnum()):
            raise InputError(f"the game ID has {quoted(token)} at character {found.start() + 1} of its clues")
        if game == "singles":
            cells.append(str(_SINGLES.index(token)))
        else:
            cells += [BLANK] * (ascii_lowercase.index(token) + 1) if token.islower() else [token]
        if len(cells) > count:
            raise InputError(f"the game ID holds more than the {count} cells that its size needs")
    if len(cells) < count:
        raise InputError(f"the game ID holds {counted(len(cells), 'cell')}, fewer than the {count} that its size needs")
    return cells
