"""Rows of tokens, as they are typed or pasted from a spreadsheet."""

import csv
import re
import unicodedata
from collections import Counter
from itertools import groupby, pairwise

from deduce.core.errors import InputError
from deduce.core.puzzle import MAX_SIDE
from deduce.core.wording import counted
from deduce.formats.assembly import BLANK, SIZE_LIMIT, side_length

Rows = list[list[str]]

BLANKS = frozenset(".-_\N{MIDDLE DOT}\N{EN DASH}\N{EM DASH}")
_ROOMY = 50
"""More characters for each cell, and lines for each row, than any padding needs."""


def grid_lines(text: str, what: str) -> list[str]:
    if len(text) > _ROOMY * MAX_SIDE**2 or text.count("\n") > _ROOMY * MAX_SIDE:
        raise InputError(f"the {what} is too large for a grid: {SIZE_LIMIT}")
    return unicodedata.normalize("NFKC", text).split("\n")  # Japanese keyboards type full-width digits.


def split_rows(lines: list[str], what: str) -> Rows:
    """The cells of each line that has any. An empty spreadsheet cell is ""."""
    delimiter = _delimiter(lines)
    lines = [line for line in lines if line.strip() or (delimiter and delimiter in line)]
    if not delimiter:
        rows = [line.split() for line in lines]
        # Rows such as "..8...." have a character for each cell.
        packed = all(len(row) == 1 for row in rows) and any(re.search(r"\S{4}|\.\S|\S\.", line) for line in lines)
        return [list(row[0]) for row in rows] if packed else rows
    try:
        table = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        return [[re.sub(r"(?<=[0-9])\.0+$", "", cell.strip()) for cell in row] for row in table]  # 4.0 is 4.
    except csv.Error as error:
        raise InputError(f"the {what} cannot be read as a table: {error}") from None


def rectangle(rows: Rows, what: str, blanks: frozenset[str] = BLANKS) -> Rows:
    """The rows without the spreadsheet's padding, all of one length and with one spelling of a blank."""
    rows = _unpadded(rows, what, blanks)
    if not rows:
        raise InputError(f"the {what} has no rows")
    side_length(len(rows), f"height of the {what}")
    width = side_length(Counter(map(len, rows)).most_common(1)[0][0], f"width of the {what}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            fault = "short" if len(row) < width else "long"
            has = f"it has {counted(len(row), 'cell')}, and other rows have {width}"
            raise InputError(f"row {number} of the {what} is too {fault}: {has}")
    return [[BLANK if not cell or cell in blanks else cell for cell in row] for row in rows]


def refuse_gaps(lines: list[str], blanks: frozenset[str]) -> None:
    """Where spaces stand for blanks, nothing tells how many cells a gap holds."""
    text = "\n".join(lines)
    if len(lines) < 2 or _delimiter(lines) or "\t" in text or blanks.intersection(text.split()) or "." in text:
        return
    spans = [[found.span() for found in re.finditer(r"\S+", line)] for line in lines]
    if len({row[0][0] for row in spans}) == 1 and not re.search(r"\S  +\S", text):
        return
    for side in (0, 1):  # Columns may be lined up on the left or on the right, and wide tokens vary their pitch.
        first, *others = {tuple(span[side] for span in row) for row in spans}
        pitches = {later - earlier for earlier, later in pairwise(first)}
        if not others and ((len(pitches) < 2 and pitches <= {2, 3}) or re.search(r"\S\S", text)):
            return
    if not blanks.intersection(text):
        raise InputError("the grid's rows are unevenly spaced; if spaces stand for blanks, write a dot for each blank")


def block_heights(lines: list[str]) -> list[int]:
    """The number of lines in each stretch between empty lines."""
    return [len(list(block)) for filled, block in groupby(lines, lambda line: bool(line.strip(" "))) if filled]


def _delimiter(lines: list[str]) -> str:
    for delimiter in ";,":
        if any(delimiter in line for line in lines):
            return delimiter
    # Tabs that only indent or line up written-out blanks are white space.
    written = any(BLANKS.intersection(line.split()) for line in lines)
    pasted = any(re.search(r'\t(\t|"|$)|^\t', line) for line in lines)
    return "\t" if pasted and not written else ""


def _unpadded(rows: Rows, what: str, blanks: frozenset[str]) -> Rows:
    """Empty rows and columns are blanks where other blanks are empty too, and padding where those are written out."""
    if all(map(all, rows)):
        return rows
    columns = {col for row in rows for col, cell in enumerate(row) if cell}
    core = [[cell for col, cell in enumerate(row) if col in columns] for row in rows if any(row)]
    written, left_empty = any(blanks.intersection(row) for row in core), not all(map(all, core))
    if written != left_empty or core == rows:
        return core if written else rows
    raise InputError(f"the {what} has an empty row or column, which may be padding; delete it, or fill it with dots")
