"""Untrusted text: how much of it is read, and how it may be shown."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from deduce.core.errors import InputError

MAX_BYTES = 5_000_000

# Control characters, overrides of the writing direction, and code points that no file can hold.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def quoted(text: object, most: int = 40) -> str:
    """A piece of the input for a message: short, and with control characters escaped."""
    whole = str(text)
    return repr(whole if len(whole) <= most else whole[: most - 3] + "...") if whole else "nothing"


def printable(text: str) -> str:
    """A title or a note as one line that is safe to print."""
    return " ".join(_UNSAFE.sub(" ", text).split())


def check_length(length: int, what: str) -> None:
    if length > MAX_BYTES:
        raise InputError(f"{what} is larger than the limit of {MAX_BYTES // 1_000_000} MB for one puzzle")


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"cannot read {quoted(path, 200)}: {str(error.strerror).lower()}") from None


def read_text(stream: BinaryIO, what: str) -> str:
    content = stream.read(MAX_BYTES + 1)
    check_length(len(content), what)
    encodings = ["utf_8", "utf_16", "cp1252"]
    # A grid is no prose, so the guesser must not refuse it for looking odd.
    if (match := from_bytes(content, cp_isolation=encodings, threshold=100, preemptive_behaviour=False).best()) is None:
        raise InputError(f"{what} is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    text = str(match)
    if not text.strip():
        raise InputError(f"{what} is empty")
    return text
