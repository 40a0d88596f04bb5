"""The puzzles in a file or a folder, one at a time."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from itertools import chain, pairwise
from pathlib import Path
from typing import BinaryIO

from deduce.core.errors import InputError
from deduce.formats.assembly import Several
from deduce.formats.entry import Entry
from deduce.formats.listing import HEADING, is_comment, listed
from deduce.formats.loading import document_reader, is_one_line_puzzle, is_readable_line
from deduce.formats.text import MAX_BYTES, opened, printable, quoted, read_text

_NO_PUZZLE = re.compile(r"(?i)\..*|__pycache__|(readme|licen[cs]e).*|.*\.(md|html?|pyc?|pdf|svg|png|jpe?g|gif|zip|db)")
"""What lies about in a folder of puzzles."""
_DECLARATION = re.compile(r"(?im)^\s*+(\[\[rules?\]\]|rules? *=)")
_GRID = re.compile(r"(?im)^\s*+\W?(grid|genre)\W? *=")
_MAIL_WIDTH = 60
_WORDS = re.compile(r"\W*+[^\W\d_]{3}.*")


def in_folder(folder: Path, genre: str | None) -> Iterator[Entry]:
    """Its files and folders by name, with 2 before 10."""
    try:
        paths = sorted(folder.iterdir(), key=_natural)
    except OSError as error:
        yield Entry(str(folder), fault=f"cannot read {quoted(folder, 200)}: {str(error.strerror).lower()}")
        return
    for path in (path for path in paths if not _NO_PUZZLE.fullmatch(path.name)):
        if path.is_dir() and not path.is_symlink():
            yield from in_folder(path, genre)
        elif path.is_file():
            entries = in_file(path, genre)
            yield from (entry for entry in entries if _GRID.search(entry.text) or not _DECLARATION.search(entry.text))


def in_file(path: Path, genre: str | None) -> Iterator[Entry]:
    what, whole = f"the file {quoted(path, 200)}", Entry(str(path), genre=genre, folder=path.parent)
    try:
        with opened(path) as stream:
            if path.is_file() and os.path.getsize(path) <= MAX_BYTES:
                yield from in_text(replace(whole, text=read_text(stream, what)))
            else:
                yield from in_stream(stream, what, whole)
    except InputError as error:
        yield replace(whole, fault=str(error))


def in_stream(stream: BinaryIO, what: str, whole: Entry) -> Iterator[Entry]:
    """From its second puzzle on, a list is passed on as it arrives, so it may be of any length."""
    start, puzzles = bytearray(), 0
    while len(start) <= MAX_BYTES and (line := stream.readline(MAX_BYTES + 1)):
        start += line
        if document_reader(text := line.decode("utf-8-sig", errors="replace")):
            start += stream.read(MAX_BYTES + 1)
        elif (puzzles := puzzles + is_readable_line(text)) > 1:
            lines = (line.decode("utf-8-sig", errors="replace") for line in chain(BytesIO(start), _bounded(stream)))
            yield from listed(chain.from_iterable(map(str.splitlines, lines)), whole.genre)
            return
    yield from in_text(replace(whole, text=read_text(BytesIO(start), what)))


def in_text(whole: Entry) -> Iterable[Entry]:
    if document_reader(whole.text):
        return [whole]
    lines = re.split("\r\n?|\n", whole.text.removeprefix("\ufeff"))
    rows = [line for line in lines if not is_comment(line)]
    if not any(map(is_readable_line, rows)):
        return listed(lines, whole.genre) if sum(map(is_one_line_puzzle, rows)) > 1 else _grids(lines, whole)
    if sum(map(is_one_line_puzzle, rows)) == 1:
        entries = list(listed(lines, whole.genre))
        return [whole] if len(entries) > 1 and not _fault(whole) and _is_wrapped(rows) else entries
    return listed(lines, whole.genre)


def _is_wrapped(lines: list[str]) -> bool:
    """Whether a link goes on in the next line, as mail programs leave it."""
    return any(len(line) >= _MAIL_WIDTH and re.fullmatch(r"\S+", later) for line, later in pairwise(lines))


def _grids(lines: list[str], whole: Entry) -> list[Entry]:
    """Typed grids, parted by headings or by empty lines. Most often there is one."""
    starts = [at for at, line in enumerate(lines) if HEADING.fullmatch(line.strip()) and _WORDS.fullmatch(line)]
    starts = [at for before, at in pairwise([-2, *starts]) if at > before + 1]
    if len(starts) < 2 or any(later - earlier < 4 for earlier, later in pairwise(starts)):
        if not isinstance(_fault(whole), Several):
            return [whole]
        kinds = ["text" if _WORDS.fullmatch(line) else "row" if line.strip("=,; \t") else "gap" for line in lines]
        starts = [0, *(at for at in range(1, len(lines)) if kinds[at - 1] == "row" != kinds[at])]
    blocks = [lines[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    texts = filter(None, ("\n".join(line for line in block if line.strip("= ")) for block in blocks))
    return [
        replace(whole, source=f"{whole.source}#{number}", text=text, name=printable(found[0]) if found else "")
        for number, text in enumerate(texts, 1)
        for found in [_WORDS.match(text)]
    ]


def _fault(whole: Entry) -> InputError | None:
    try:
        whole.load()
    except InputError as error:
        return error
    return None


def _bounded(stream: BinaryIO) -> Iterator[bytes]:
    """A line past the limit is cut just beyond it, so that it alone is refused."""
    while line := stream.readline(MAX_BYTES + 4):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_BYTES)


def _natural(path: Path) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), path.name.casefold())
