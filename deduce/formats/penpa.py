"""Penpa+ links. Penpa+ is a drawing program, so anything drawn that the genre does not use is refused."""

from collections.abc import Iterator
from dataclasses import replace

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.lattice import Place, cell_name
from deduce.core.puzzle import Puzzle, Value
from deduce.core.wording import counted
from deduce.formats.assembly import BLANK, assemble
from deduce.formats.dialects import DIALECTS, dialect_of, settle_genre
from deduce.formats.penpa_sheet import BOTTOM_SIDE, CENTRE, CORNER, RIGHT_SIDE, Sheet
from deduce.formats.rooms import Pair, borders_between, rooms_within
from deduce.formats.text import quoted

_PLAIN_MODES = ("1", "5", "6", "10")
_CIRCLED = 6
_INKS = (1, 2, 3, 5, _CIRCLED, 8, 9, 10)
"""The styles of number that can be seen and are not on a filled circle."""
_PEARLS = {1: "W", 8: "W", 2: "B"}
_BORDERS = (2, 21)
_SHADES = {1: "shaded", 3: "shaded", 4: "shaded", 8: "shaded", 2: "open"}
_STROKES = {2: "line", 3: "line", 98: "cross"}
_ANSWERS = {"shades": "surface", "digits": "number", "links": "line", "edges": "lineE"}
_IN_WORDS = {
    "surface": "coloured cells",
    "number": "numbers",
    "symbol": "shapes",
    "arrows": "arrows",
    "line": "lines",
    "numberS": "small numbers",
    "lineE": "edge lines",
    "cage": "cages",
    "killercages": "killer cages",
    "thermo": "thermometers",
    "nobulbthermo": "thermometers",
    "deletelineE": "erased grid lines",
}


def read_penpa(link: str, asked: Genre | None) -> Puzzle:
    try:
        sheet = Sheet(link)
        return _read_sheet(sheet, _genre(sheet, asked))
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise InputError("the Penpa+ link is damaged: its data is not laid out as Penpa+ writes it") from None


def _genre(sheet: Sheet, asked: Genre | None) -> Genre:
    tags = sheet.tags + ["classic"] * sheet.is_sudoku
    own = next((dialect.penpa for dialect in DIALECTS.values() if set(tags) & set(dialect.penpa)), ())
    if others := [tag for tag in tags if tag not in own]:
        raise InputError(f"the Penpa+ link is tagged {quoted(others[0])}, a genre or variant that is not supported")
    return settle_genre(own[0] if own else None, asked, "the Penpa+ link")


def _read_sheet(sheet: Sheet, genre: Genre) -> Puzzle:
    answer = dialect_of(genre, "a Penpa+ link").answer
    clue_kind = "symbol" if genre.name == "masyu" else "number"
    used = (clue_kind, "lineE") if genre.has_regions or answer == "digits" else (clue_kind,)
    for kind in sorted(sheet.puzzle.keys() - used):
        first = next(item for item in sheet.puzzle[kind] if item != [])
        raise _unused(sheet, first, _IN_WORDS.get(kind, f"elements of the kind {quoted(kind)}"))
    tokens = [BLANK] * len(sheet.cells.cells)
    for key, element in sheet.puzzle.get(clue_kind, {}).items():
        token = _pearl(sheet, key, *element[:2]) if clue_kind == "symbol" else _number(sheet, genre, key, *element[:3])
        if token != BLANK:
            if (cell := sheet.cell(key)) is None:
                raise _unused(sheet, key, f"the clue {quoted(token)} off the centre of a cell")
            tokens[cell] = token
    borders = set(_borders(sheet))
    puzzle = assemble(genre, sheet.cells.cols, tokens, rooms_within(sheet.cells, borders) if genre.has_regions else ())
    board = catalogue.board_of(puzzle)
    if answer == "digits" and (odd := borders ^ borders_between(sheet.cells, board.regions)):
        raise InputError(f"the Penpa+ borders are not the regular Sudoku boxes: see {sheet.cells.names[min(odd)[0]]}")

    marks = {
        name: frozenset([value])
        for name, value in _marks(sheet, _ANSWERS[answer])
        if value and name in board.index and value in board.layers[board.index[name]].values.values()
    }
    notes = [f"The standard rules were applied. The link's own rules say: {sheet.rules}"] if sheet.rules else []
    if unread := sum(map(len, sheet.progress.values())) - len(marks):
        notes.append(f"Left out from the solver's layer: {counted(unread, 'note')} of other kinds or colours.")
    return replace(puzzle, marks=marks, title=sheet.title, author=sheet.author, notes=tuple(notes))


def _number(sheet: Sheet, genre: Genre, key: str, text: object, style: int, mode: str) -> str:
    if not (token := str(text).strip()):
        return "?" if style == _CIRCLED and genre.name == "kurodoko" else BLANK
    if str(mode) not in _PLAIN_MODES or style not in _INKS or token == BLANK:
        raise _unused(sheet, key, f"the text {quoted(token)} in mode {quoted(mode)} and style {quoted(style)}")
    return token


def _pearl(sheet: Sheet, key: str, style: int, shape: str) -> str:
    if shape not in ("circle_L", "circle_M") or style not in _PEARLS:
        raise _unused(sheet, key, f"the symbol {quoted(shape)} in style {quoted(style)}")
    return _PEARLS[style]


def _borders(sheet: Sheet) -> Iterator[Pair]:
    for key, style in sheet.puzzle.get("lineE", {}).items():
        if style not in _BORDERS or not (ends := _segment(sheet, key, CORNER)):
            raise _unused(sheet, key, "an edge line that is not a plain border")
        (row, col), (last_row, _) = ends
        one = sheet.cells.at(row - 1, col) if row == last_row else sheet.cells.at(row, col - 1)
        other = sheet.cells.at(row, col)
        if one is None and other is None:
            raise _unused(sheet, key, "an edge line")
        if one is not None and other is not None:
            yield one, other


def _marks(sheet: Sheet, kind: str) -> Iterator[tuple[str, Value | None]]:
    for key, element in sheet.progress.get(kind, {}).items():
        if kind in ("line", "lineE"):
            if ends := _segment(sheet, key, CORNER if kind == "lineE" else CENTRE):
                yield "-".join(cell_name(*end) for end in ends), _STROKES.get(element)
        elif (cell := sheet.cell(key)) is not None:
            if kind == "surface":
                yield sheet.cells.names[cell], _SHADES.get(element) if isinstance(element, int) else None
            elif element[2] == _PLAIN_MODES[0] and str(element[0]).isdecimal():
                yield sheet.cells.names[cell], int(element[0])


def _segment(sheet: Sheet, key: str, nodes: int) -> tuple[Place, Place] | None:
    """The ends of a unit segment between centres or corners, given by both ends or by the side at its middle."""
    match sorted(map(sheet.point, key.split(",", 2))):
        case [(kind, (row, col))] if kind in (BOTTOM_SIDE, RIGHT_SIDE):
            beyond = (row + 1, col) if kind == BOTTOM_SIDE else (row, col + 1)
            return (beyond, (row + 1, col + 1)) if nodes == CORNER else ((row, col), beyond)
        case [(kind, (row, col)), (other, end)] if kind == other == nodes and end in ((row + 1, col), (row, col + 1)):
            shift = nodes == CORNER  # Our corners are named after the cell below and to the right.
            return (row + shift, col + shift), (end[0] + shift, end[1] + shift)
    return None


def _unused(sheet: Sheet, key: object, what: str) -> InputError:
    return InputError(f"the Penpa+ link has {what} {sheet.near(key)}, which the standard rules do not use")
