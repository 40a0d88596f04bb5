"""`deduce book`."""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deduce.cli.arguments import EXIT, VERDICTS, GenreOption, JobsOption, PaperOption, SourcesArgument
from deduce.core.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from deduce.core.puzzle import Puzzle
    from deduce.core.trace import Status
    from deduce.engine.solver import Progress
    from deduce.formats.entry import Entry
    from deduce.printing.book import Chapter

MOST_PUZZLES = 500


def command(
    sources: SourcesArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="Write here.")],
    title: Annotated[str, typer.Option(help="For the first page.")] = "Puzzles",
    paper: PaperOption = "a4",
    walkthroughs: Annotated[
        bool, typer.Option("--walkthroughs", help="End with a solution guide to each puzzle.")
    ] = False,
    jobs: JobsOption = None,
    genre: GenreOption = None,
) -> None:
    """Set a booklet to print: rules, puzzles from easy to hard, hints in three stages, and solutions.

    A puzzle that is not solved is named and left out, and the exit status is that of `deduce explain` for it.

    Example: deduce book puzzles/ -o booklet.pdf --title "Spring puzzles" --paper letter
    """
    from deduce.cli.files import check_output
    from deduce.cli.output import write_whole
    from deduce.cli.source import read_sources
    from deduce.cli.workers import cores, workers
    from deduce.formats.text import printable
    from deduce.printing import typesetter
    from deduce.printing.book import book

    check_output(output, sources, [".pdf"])
    typesetter.require()
    entries = list(islice(read_sources(sources, genre), MOST_PUZZLES + 1))
    if not entries:
        raise InputError(f"there is no puzzle in {', '.join(sources)}")
    if len(entries) > MOST_PUZZLES:
        raise InputError(f"a booklet holds at most {MOST_PUZZLES} puzzles")
    puzzles = list(map(_loaded, entries))
    with workers(min(jobs or cores(), len(puzzles))) as pool:
        made = list(_chapters(puzzles, walkthroughs, pool))
    unsolved = [(entry, each) for entry, each in zip(entries, made, strict=True) if isinstance(each, str)]
    for entry, status in unsolved:
        print(f"deduce: {entry.label} is left out: {VERDICTS[status]}", file=sys.stderr)
    if chapters := [each for each in made if not isinstance(each, str)]:
        write_whole(output, book(printable(title), chapters, paper))
    else:
        print(f"deduce: no puzzle is left, so {output} is not written", file=sys.stderr)
    raise typer.Exit(min((EXIT[status] for _, status in unsolved), default=0))


def _loaded(entry: "Entry") -> "Puzzle":
    from dataclasses import replace

    try:
        puzzle = entry.load()
    except InputError as error:
        raise InputError(f"{entry.label}: {error}") from error
    return replace(puzzle, title=puzzle.title or entry.name)


def _chapters(puzzles: list["Puzzle"], walkthrough: bool, pool: "Executor | None") -> Iterator["Chapter | Status"]:
    from deduce.cli.output import progress

    if pool:
        with progress("Solved") as tell:
            for done, made in enumerate(pool.map(partial(_chapter, walkthrough), puzzles), 1):
                tell(done, len(puzzles))
                yield made
        return
    for number, puzzle in enumerate(puzzles, 1):
        with progress(f"Puzzle {number} of {len(puzzles)}") as report:
            yield _chapter(walkthrough, puzzle, report)


def _chapter(walkthrough: bool, puzzle: "Puzzle", report: "Progress | None" = None) -> "Chapter | Status":
    from deduce.catalogue.plugins import blamed
    from deduce.printing.book import chapter

    with blamed():
        return chapter(puzzle, walkthrough, report)
