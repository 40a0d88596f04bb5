"""`deduce grade`."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from deduce.cli.arguments import EXIT, GenreOption, PuzzleArgument


class Format(StrEnum):
    text = "text"
    csv = "csv"
    jsonl = "jsonl"


def command(
    source: PuzzleArgument,
    form: Annotated[Format, typer.Option("--format")] = Format.text,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes for a batch. The default is one a core.")
    ] = None,
    genre: GenreOption = None,
) -> None:
    """Grade a puzzle's difficulty. A file with one link a line is a batch, and gets one row a line.

    Example: deduce grade links.txt --format csv
    """
    from deduce.cli.source import puzzle_texts

    texts = puzzle_texts(source)
    first = list(islice(texts, 2))
    if len(first) == 1:
        raise typer.Exit(_grade_one(source, first[0], form, genre))
    _grade_batch(chain(first, texts), form, jobs or os.cpu_count() or 1, genre)


def _grade_one(source: str, text: str, form: Format, genre: str | None) -> int:
    from deduce.cli.output import progress
    from deduce.formats.loading import load
    from deduce.grading.batch import UNGRADED
    from deduce.grading.grade import grade
    from deduce.grading.report import report
    from deduce.grading.rows import WRITERS

    label = source if "\n" in text.strip() else text.strip()
    try:
        puzzle = load(text, genre)
    except ValueError as error:
        if form is not Format.text:
            WRITERS[form](sys.stdout)({"source": label, "status": "error", "message": str(error), **UNGRADED})
        raise
    with progress("Grading") as tell:
        found = grade(puzzle, progress=tell)
    if form is Format.text:
        print(report(found))
    else:
        WRITERS[form](sys.stdout)({"source": label, **found.to_dict()})
    return EXIT[found.status]


def _grade_batch(texts: Iterable[str], form: Format, jobs: int, genre: str | None) -> None:
    from deduce.cli.output import progress
    from deduce.grading.batch import grade_all
    from deduce.grading.rows import WRITERS

    write, statuses = WRITERS[form](sys.stdout), Counter[str]()
    with _workers(jobs) as workers, progress("Graded") as tell:
        for row in grade_all(texts, workers, genre=genre):
            write(row)
            sys.stdout.flush()
            statuses[row["status"]] += 1
            tell(statuses.total(), None)
    if ungraded := statuses.total() - statuses["solved"]:
        print(f"deduce: {ungraded} of {statuses.total()} lines got no grade; their rows say why", file=sys.stderr)


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    from deduce import catalogue

    if jobs == 1:
        yield None
        return
    catalogue.techniques()  # Load once, so that forked workers need not.
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(catalogue.plugin_files(),))
    try:
        yield pool
    except BaseException:
        for worker in active_children():
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def _start_worker(plugins: Iterable[Path]) -> None:
    from deduce import catalogue

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business.
    for path in plugins:
        catalogue.load_plugin(path)
