"""`deduce grade`."""

import os
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor
from itertools import chain, islice
from typing import Annotated, Literal

import typer

from deduce.cli.arguments import EXIT, GenreOption, PuzzleArgument
from deduce.core.errors import InputError

Format = Literal["text", "csv", "jsonl"]
ERASE_LINE = "\r\x1b[K"


def command(
    source: PuzzleArgument,
    form: Annotated[Format, typer.Option("--format")] = "text",
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes for a batch. The default is one a core.")
    ] = None,
    genre: GenreOption = None,
) -> None:
    """Grade a puzzle's difficulty. A file with one link a line is a batch, and gets one row a line.

    Example: deduce grade links.txt --format csv
    """
    from deduce.cli.source import puzzle_texts
    from deduce.cli.workers import cores

    texts = puzzle_texts(source)
    first = list(islice(texts, 2))
    if len(first) == 1:
        raise typer.Exit(_grade_one(source, first[0], form, genre))
    total = sum(1 for _ in puzzle_texts(source)) if _can_reread(source) else None
    raise typer.Exit(_grade_batch(chain(first, texts), total, form, jobs or cores(), genre))


def _can_reread(source: str) -> bool:
    return source != "-" and os.path.isfile(source) and not source.startswith("/dev/")


def _grade_one(source: str, text: str, form: Format, genre: str | None) -> int:
    from deduce.cli.output import progress
    from deduce.formats.loading import load
    from deduce.grading.batch import error_row
    from deduce.grading.grade import grade
    from deduce.grading.report import report
    from deduce.grading.rows import WRITERS

    label = source if "\n" in text.strip() else text.strip()
    try:
        puzzle = load(text, genre)
    except InputError as error:
        if form != "text":
            WRITERS[form](sys.stdout)(error_row(label, str(error)))
        raise
    with progress("Grading") as tell:
        graded = grade(puzzle, progress=tell)
    if form == "text":
        print(report(graded))
    else:
        WRITERS[form](sys.stdout)({"source": label, **graded.to_dict()})
    return EXIT[graded.status]


def _grade_batch(texts: Iterable[str], total: int | None, form: Format, jobs: int, genre: str | None) -> int:
    from deduce.cli.output import progress
    from deduce.cli.workers import workers
    from deduce.grading.batch import grade_all
    from deduce.grading.rows import WRITERS

    write, statuses = WRITERS[form](sys.stdout), Counter[str]()
    shares_screen = sys.stdout.isatty() and sys.stderr.isatty()
    try:
        with workers(min(jobs, total or jobs)) as pool, progress("Graded") as tell:
            for row in grade_all(texts, pool, genre=genre):
                print(ERASE_LINE * shares_screen, end="")  # The row takes the progress bar's place.
                write(row)
                sys.stdout.flush()
                statuses[row["status"]] += 1
                tell(statuses.total(), total)
    except BrokenExecutor:
        print(f"deduce: a worker was killed after {statuses.total()} rows; try fewer --jobs", file=sys.stderr)
        return EXIT["stuck"]
    if ungraded := statuses.total() - statuses["solved"]:
        print(f"deduce: {ungraded} of {statuses.total()} lines got no grade; their rows say why", file=sys.stderr)
    return 0
