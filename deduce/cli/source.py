"""What the PUZZLE argument stands for: a link, a file, or standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.formats.loading import document_reader, is_one_line_puzzle, load, load_text
from deduce.formats.text import MAX_BYTES, opened, quoted, read_text
from deduce.formats.toml_file import NAMES_A_FILE, to_toml


def read_puzzle(argument: str, genre: str | None) -> Puzzle:
    if _is_puzzle_text(argument):
        return load(argument, genre)
    with _stream(argument) as stream:
        return load_text(
            read_text(stream, _called(argument)), genre, None if argument == "-" else Path(argument).parent
        )


def puzzle_texts(argument: str) -> Iterator[str]:
    """The text of each puzzle, for `load`: the lines of a batch as they are read, or else the one whole text."""
    if _is_puzzle_text(argument):
        yield argument
        return
    with _stream(argument) as stream:
        start = bytearray()
        while len(start) <= MAX_BYTES and (line := stream.readline(MAX_BYTES + 1)):
            start += line
            if document_reader(text := _decoded(line)):
                start += stream.read(MAX_BYTES + 1)
            elif is_one_line_puzzle(text):
                yield from _entries(map(_decoded, chain(BytesIO(start), _bounded_lines(stream))))
                return
        text = read_text(BytesIO(start), _called(argument))  # Only now do the lines of a UTF-16 file show.
        if argument != "-" and NAMES_A_FILE.search(text):
            text = to_toml(load_text(text, None, Path(argument).parent))  # The text must stand alone.
        lines = text.splitlines()
        yield from _entries(lines) if not document_reader(text) and any(map(is_one_line_puzzle, lines)) else [text]


def _entries(lines: Iterable[str]) -> Iterator[str]:
    parts = (part.strip() for line in lines for part in line.split("\r"))
    return (part for part in parts if part and not part.startswith("#"))


def _bounded_lines(stream: BinaryIO) -> Iterator[bytes]:
    """A line past the limit is cut just beyond it, so that `load` refuses that line alone."""
    while line := stream.readline(MAX_BYTES + 4):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_BYTES)


def _decoded(line: bytes) -> str:
    return line.decode("utf-8-sig", errors="replace").strip()


def _is_puzzle_text(argument: str) -> bool:
    if argument == "-" or os.path.exists(argument):
        return False
    if re.fullmatch(r"[^?#:\n]*\.(toml|txt|csv|tsv|pzprv3|sav)", argument):
        return False  # A mistyped name such as puzzles/2024/12/a.toml is not a link.
    typed_grid = "\n" in argument or re.fullmatch("[0-9.]{16,}", argument)
    return bool(typed_grid or is_one_line_puzzle(argument) or document_reader(argument))


def _stream(argument: str) -> AbstractContextManager[BinaryIO]:
    if argument == "-":
        return nullcontext(sys.stdin.buffer)
    if not os.path.lexists(argument):
        raise InputError(f"no such file: {quoted(argument, 200)} (and it is not a puzzle link)")
    return opened(Path(argument))


def _called(argument: str) -> str:
    return "standard input" if argument == "-" else f"the file {quoted(argument, 200)}"
