"""The ways in which Sudoku is passed around: a line of 81 characters, or rows with the boxes drawn in."""

import re

from deduce.core.errors import InputError
from deduce.genres.sudoku.marked import HODOKU

_SIDE = 9
_BARS = re.compile("[|\u2500-\u257f]")
_RULE = re.compile("[-+=\u2500-\u257f]{3}")
_SPACERS = re.compile(r"(?<![0-9.]{2})(?<=[0-9.])[ ,;](?=[0-9.](?![0-9.]))")
"""What parts the cells of a line that is typed one cell at a time."""
_CELL = "[-0-9._*xX]"
_ID = re.compile(rf"^\s*\w[\w-]{{0,19}}[\s,;]+(?={_CELL}{{50}})")
_LINE = re.compile(rf"\s*({_CELL}+)([\s,;:#|].*)?")
_LONG = re.compile(rf"\s*+([0-9.]{{50}}|(?={_CELL}{{0,80}}[1-9]){_CELL}{{50}})")


def is_line(line: str) -> bool:
    """Whether a line is meant as a whole Sudoku, even if its length is a little off."""
    return bool(_LONG.match(_ID.sub("", line)) or HODOKU.fullmatch(line))


def is_sudoku(lines: list[str]) -> bool:
    return is_boxed("\n".join(lines)) or any(map(is_line, lines))


def is_boxed(text: str) -> bool:
    return bool(_BARS.search(text) and _RULE.search(text))


def caption(line: str) -> str:
    """In an .sdk file a letter after # tells the author, the description, or what is of no use here."""
    if not (found := re.match("#([ADCBSLUNHT])(.*)", line)):
        return line
    return {"A": f"by {found[2]}", "D": found[2]}.get(found[1], "")


def plain_rows(lines: list[str]) -> list[str]:
    """The same Sudoku as lines with nothing but its cells."""
    filled = [line for line in lines if line.strip() or "\t" in line]
    if len(filled) == 1 and (found := _LINE.fullmatch(_SPACERS.sub("", _ID.sub("", filled[0])))):
        if re.search(r"(?<![0-9.])(?=[1-9]*+[0.])[0-9.]{81}", found[2] or ""):  # A finished grid there is its solution.
            raise InputError("the line holds several puzzles; give one at a time")
        if len(cells := found[1]) != _SIDE**2:
            raise InputError(f"a Sudoku line has {_SIDE**2} characters, and this one has {len(cells)}")
        return [cells[start : start + _SIDE] for start in range(0, len(cells), _SIDE)]
    if is_boxed("\n".join(filled)):
        filled = [line for line in filled if not _RULE.search(line) or re.search("[0-9]", line)]
    filled = [_BARS.sub(" ", line) for line in filled]
    if len(filled) > _SIDE or any(re.search("[,;\t]", line) for line in filled):
        return filled
    return [" ".join("".join(line.split())) for line in filled]  # Digits may be typed in threes: "53. .7. ...".
