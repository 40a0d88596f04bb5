"""Standard output and standard error, for when they cannot be written."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from deduce.core.errors import InputError


class PipeClosed(BaseException):
    """Not an OSError, which Typer and rich would each turn into exit status 1."""


class _Watched:
    def __init__(self, stream: TextIO, name: str) -> None:
        self._stream, self._name = stream, name

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> Any:
        return self._tried(self._stream.write, text)

    def flush(self) -> None:
        self._tried(self._stream.flush)

    def _tried(self, action: Callable[..., Any], *arguments: str) -> Any:
        try:
            return action(*arguments)
        except OSError as error:
            # Python flushes once more on its way out; give that somewhere to go.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if isinstance(error, BrokenPipeError):
                raise PipeClosed from error
            raise InputError(f"cannot write {self._name}: {error.strerror}") from error


@contextmanager
def watched_streams() -> Iterator[None]:
    """A failed write raises PipeClosed or InputError, whoever makes it."""
    if sys.stdout is None:
        raise InputError("cannot write standard output: it is closed")
    results, errors = _Watched(sys.stdout, "standard output"), sys.stderr and _Watched(sys.stderr, "standard error")
    with redirect_stdout(cast(TextIO, results)), redirect_stderr(cast(TextIO, errors)):
        try:
            yield
        finally:
            results.flush()
