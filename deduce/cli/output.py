"""Results go to standard output or a file; progress goes to standard error."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console

from deduce.core.errors import InputError
from deduce.narration.text import passages_text
from deduce.narration.walkthrough import Passage

QUIET_SECONDS = 1.0
LOG_SECONDS = 5.0


def console(stderr: bool = False) -> Console:
    """A console on which users' text stays text."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(passages: Iterable[Passage]) -> None:
    console().print(passages_text(passages), soft_wrap=True)


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one move, so that a failed write leaves the old one whole."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            path.write_text(text, encoding="utf-8")
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            draft.write_text(text, encoding="utf-8")
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int | None], None]]:
    """Report how much is done, of how much. Quick work shows nothing; a log gets a line now and then."""
    from rich.progress import MofNCompleteColumn, Progress

    errors = console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns()[:2], MofNCompleteColumn(), console=errors, transient=True, redirect_stdout=False
    )
    task = bar.add_task(label, total=None)
    due = time.monotonic() + QUIET_SECONDS

    def report(done: int, total: int | None) -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        if errors.is_terminal:
            bar.update(task, completed=done, total=total)
            bar.start()
        else:
            errors.print(f"{label}: {done}" + (f" of {total}" if total else ""))
            due = time.monotonic() + LOG_SECONDS

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
