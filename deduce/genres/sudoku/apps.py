"""Links of f-puzzles and SudokuPad. They can draw any variant, so all but a classic Sudoku is refused."""

import json
import re
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.lattice import cell_name
from deduce.core.puzzle import Puzzle
from deduce.formats.assembly import refusing_damage, rules_note, side_length
from deduce.formats.text import check_length, printable, quoted

SITES = r"(?i)^(?:https?://)?(?:[\w-]+\.)?(f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com)/"

_DATA = re.compile(r"(\?load=(?=.)|(?:sudoku/|\?puzzleid=)?(fpuzzles|fpuz|scl|ctc|scf))([^?&#]{20,})")
_MOST_DATA = 16_000
"""Packed characters. The text can grow with their square, and a classic Sudoku takes about a thousand."""
_F_PUZZLES = ("size", "grid", "title", "author", "ruleset", "solution", "disabledlogic", "truecandidatesoptions")
_F_CELL = ("value", "given", "centerPencilMarks", "cornerPencilMarks", "highlight")
_PAD = (
    "id",
    "cellSize",
    "cells",
    "regions",
    "metadata",
    "title",
    "author",
    "rules",
    "solution",
    "source",
    "msgcorrect",
)
_KEYS = {"ce": "cells", "v": "value", "re": "regions", "ca": "cages", "cs": "cellSize", "t": "title"}
_KEYS |= {"l": "lines", "a": "arrows", "u": "underlays", "o": "overlays"}
_IN_WORDS = {"c": "colour", "cArray": "colour"}
_ABRIDGED = re.compile(r"'((?:\\.|[^'\\])*+)'|([\w#.+-]++)(:?)|(?<=,)(?=[],])|(?<=\[)(?=,)")

Json = dict[str, Any]


def read_app_link(link: str) -> Puzzle:
    site, rest = re.split(SITES, link, maxsplit=1)[1:]
    if not (found := _DATA.match(unquote(rest))):
        raise InputError(f"this {site} link is a short one and holds no puzzle; open it and copy the full one")
    if found[2] == "scf":
        raise InputError("SudokuPad's compact form, scf, is not supported; share the puzzle as an f-puzzles link")
    with refusing_damage(site):
        text = _unpacked(found[3], site)
        return _sudokupad(_parsed(text)) if found[2] in ("scl", "ctc") else _f_puzzles(json.loads(text))


def _unpacked(data: str, site: str) -> str:
    from lzstring import LZString

    if len(data) > _MOST_DATA:
        raise InputError(f"the {site} link is longer than the limit of {_MOST_DATA:,} characters for a classic Sudoku")
    try:
        units = LZString.decompressFromBase64(data + "===")
    except UnboundLocalError:  # Its answer to data that starts with an unknown code.
        units = None
    if not units:
        raise InputError(f"the {site} link is cut off or damaged; copy it again in full")
    check_length(len(units), f"the unpacked {site} link")
    return str(units.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _f_puzzles(data: Json) -> Puzzle:
    _refuse_others(data, _F_PUZZLES)
    return _puzzle(data["grid"], _F_CELL, data | {"rules": data.get("ruleset")}, all_given=False)


def _sudokupad(data: Json) -> Puzzle:
    about = dict(data.get("metadata") or {})
    for cage in data.pop("cages", None) or ():
        if cage.get("cells"):
            raise _variant("cages")
        key, _, value = str(cage.get("value", "")).partition(":")
        about[key.strip()] = value.strip() or bool(key)
    _refuse_others(data | about, _PAD)
    puzzle = _puzzle(data["cells"], ("value",), data | about, all_given=True)
    board = catalogue.board_of(replace(puzzle, clues={}))
    boxes = {
        frozenset(place for place, its in zip(board.places, board.regions, strict=False) if its == box)
        for box in board.regions
    }
    if {frozenset(map(tuple, region)) for region in data.get("regions", ())} != boxes:
        raise _variant("regions that are not the regular boxes")
    return puzzle


def _puzzle(rows: list[list[Json]], harmless: Container[str], about: Json, all_given: bool) -> Puzzle:
    side = side_length(len(rows), "height")
    if {len(row) for row in rows} != {side}:
        raise _variant("a grid that is not square")
    clues, marks = {}, {}
    for name, cell in ((cell_name(r, c), cell) for r, row in enumerate(rows) for c, cell in enumerate(row)):
        if "region" in cell:
            raise _variant(f"an irregular region at {name}")
        _refuse_others(cell, harmless, f" at {name}")
        if (value := cell.get("value")) and (all_given or cell.get("given")):
            clues[name] = str(value)
        elif value:
            marks[name] = frozenset([int(value)])
    title, author, rules = (printable(str(about.get(key) or "")) for key in ("title", "author", "rules"))
    return Puzzle("sudoku", side, side, clues, marks=marks, title=title, author=author, notes=rules_note(rules))


def _parsed(text: str) -> Json:
    """SudokuPad may abridge its JSON: short bare keys, single quotes, t and f, and nothing for {}."""

    def expanded(found: re.Match[str]) -> str:
        string, word, colon = found.groups()
        if string is not None:
            return '"' + re.sub(r'\\.|"', lambda part: {"\\'": "'", '"': '\\"'}.get(part[0], part[0]), string) + '"'
        if colon:
            return f'"{_KEYS.get(word, word)}":'
        if word and re.fullmatch("-?[1-9][0-9]*|0|true|false|null", word):
            return word
        return {None: "{}", "t": "true", "f": "false"}.get(word, f'"{word}"')

    return dict(json.loads(text if re.match(r'\s*\{\s*"', text) else _ABRIDGED.sub(expanded, text)))


def _refuse_others(data: Mapping[str, object], harmless: Container[str], where: str = "") -> None:
    for key, value in data.items():
        if value and key not in harmless:
            raise _variant(quoted(_IN_WORDS.get(key, key)) + where)


def _variant(what: str) -> InputError:
    return InputError(f"the link has {what}, which classic Sudoku does not use; variants are not supported")
