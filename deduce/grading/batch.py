"""Grading many puzzles: one row out for each line in, in order, with only a few held at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Any

from deduce.core.errors import InputError
from deduce.formats.loading import load
from deduce.grading.grade import grade

Row = dict[str, Any]

AHEAD = 256
"""Enough work in hand that the other workers go on while one is held up by a hard puzzle."""
UNGRADED = dict.fromkeys(("score", "level", "hardest", "effort", "narrowness"))


def grade_all(
    sources: Iterable[str], executor: Executor | None = None, *, genre: str | None = None, ahead: int = AHEAD
) -> Iterator[Row]:
    """A row for each link or puzzle text: its `source`, then its grade, or `status` "error" and a `message`.

    With an executor, up to `ahead` puzzles are in its hands at once. Without one they are graded here.
    """
    if executor is None:
        yield from (grade_row(source, genre) for source in sources)
        return
    pending: deque[Future[Row]] = deque()
    try:
        for source in sources:
            pending.append(executor.submit(grade_row, source, genre))
            while pending and (len(pending) >= ahead or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def grade_row(source: str, genre: str | None) -> Row:
    try:
        return {"source": source, **grade(load(source, genre)).to_dict()}
    except InputError as error:
        return error_row(source, str(error))
    except Exception as error:  # One puzzle that trips up a technique must not cost an archive its other rows.
        return error_row(source, f"deduce failed on this puzzle: {error!r}")


def error_row(source: str, message: str) -> Row:
    return {"source": source, "status": "error", **UNGRADED, "message": message}
