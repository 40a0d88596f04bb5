"""Tell a text's format from its content, and read it."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.puzzle import Puzzle
from deduce.formats import penpa_sheet, sudoku_text, tatham
from deduce.formats.assembly import several
from deduce.formats.dialects import genre_called
from deduce.formats.grid import read_bare_grid
from deduce.formats.link import read_link
from deduce.formats.penpa import read_penpa
from deduce.formats.pzprv3 import read_pzprv3
from deduce.formats.text import check_length, opened, printable, quoted, read_text
from deduce.formats.toml_file import read_toml

Reader = Callable[[str, Genre | None], Puzzle]

_DOCUMENTS: dict[re.Pattern[str], Reader] = {
    re.compile(r"\s*+SAVEFILE"): tatham.read_save_file,
    re.compile(r"\s*+(v:[^\n/]*[\n/])?pzprv3"): read_pzprv3,
    re.compile(r"""(?is)(.*?\n)??[ \t]*+["']?(genre|grid|title)["']? *+="""): read_toml,
}
_MOST_LINES = 100_000
_ADDRESS = re.compile(
    r"""(?<![^\s<("'`,;])(
        https?(://|%3A)
        | [\w./-]*+\?(\w++[=/]|v:)                        # A link without its scheme.
        | (\w++=\w*+&)*+[a-z]\w*+(/[a-z][^/\s]*+)?(/|%2F)[0-9]++(/|%2F)[0-9]++(/|%2F|$)  # Or without its host.
        | ^[0-9]++(x[0-9]++)?+[a-z0-9]*+(:|%3A|\#)(?=\S)   # A game ID.
    )[^\s<>"'`)]*+""",
    re.VERBOSE | re.IGNORECASE,
)


def load(source: str | Path, genre: str | None = None) -> Puzzle:
    """Read a link, a puzzle's text, or the file at a Path. A string is never opened as a file.

    `genre` is needed where the format does not name one. Raises InputError, which names the cause and the place.
    """
    if isinstance(source, Path):
        with opened(source) as stream:
            source = read_text(stream, f"the file {quoted(source, 200)}")
    check_length(len(source), "the input")
    text = _as_typed(source)
    if not text.strip():
        raise InputError("the input is empty")
    if "\0" in text:
        raise InputError("the input is not UTF-8 text; save it as UTF-8")
    asked = genre_called(genre) if genre else None
    return (document_reader(text) or _read_lines)(text, asked)


def document_reader(text: str) -> Reader | None:
    """The reader for a format that announces itself."""
    return next((reader for opening, reader in _DOCUMENTS.items() if opening.match(text)), None)


def is_one_line_puzzle(line: str) -> bool:
    return bool(_address_in(line.strip())) or sudoku_text.is_line(line)


def _as_typed(text: str) -> str:
    """Without what editors, web pages and chat programs add."""
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff")).replace("\N{NO-BREAK SPACE}", " ")
    return re.sub(r"\A\s*+```\w*+(?=\n)|\n```\s*+\Z", "", text)


def _address_in(line: str) -> re.Match[str] | None:
    return None if line.startswith("# ") or sudoku_text.is_line(line) else _ADDRESS.search(line)


def _read_lines(text: str, asked: Genre | None) -> Puzzle:
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    if len(lines) > _MOST_LINES:
        raise InputError("the input has too many lines for one puzzle (`deduce grade` takes a batch)")
    addresses = [(at, found) for at, line in enumerate(lines) if (found := _address_in(line))]
    count = sum(len(_ADDRESS.findall(found.string)) for _, found in addresses)
    if asked is None or asked.name == "sudoku":  # After a link, a line of digits is the rest of that link.
        count += sum(map(sudoku_text.is_line, lines[: addresses[0][0]] if addresses else lines))
    if count > 1:
        raise several(count)
    if not addresses:
        return read_bare_grid(text, asked)
    at, found = addresses[0]
    # Mail programs wrap long links, and a progress link may have had its spaces decoded.
    address = found.string[found.start() :].rstrip("<>\"')") if "pzprv3" in found[0] else found[0].rstrip(",;")
    address += "".join(line.rstrip(">") for line in lines[at + 1 :] if " " not in line and line[0] != "#")
    puzzle = _read_address(address, asked)
    return puzzle if puzzle.title or not at else replace(puzzle, title=printable(lines[0].strip("#,; ")))


def _read_address(address: str, asked: Genre | None) -> Puzzle:
    if re.match("https?%3A", address, re.IGNORECASE):
        address = unquote(address)
    if penpa_sheet.DATA.search(address):
        return read_penpa(address, asked)
    if re.search(r"\.html#", address):
        return tatham.read_web_link(address, asked)
    if address[0].isdigit() and "/" not in address:
        return tatham.read_game_id(address, asked)
    if "://" in address and "?" not in address:
        raise InputError(f"{quoted(address)} holds no puzzle; if it is a short link, open it and copy the full one")
    return read_link(address, asked)
