"""`deduce explain`."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from deduce.cli.arguments import EXIT, GenreOption, PuzzleArgument
from deduce.core.errors import InputError

if TYPE_CHECKING:
    from deduce.core.puzzle import Puzzle
    from deduce.core.trace import Trace
    from deduce.narration.walkthrough import Walkthrough

Format = Literal["text", "markdown", "html", "json"]
SUFFIXES: dict[str, Format] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".json": "json",
}


def command(
    source: PuzzleArgument,
    form: Annotated[
        Format | None, typer.Option("--format", help="By default text, or what the extension of -o suggests.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here. Markdown's figures go beside it.")
    ] = None,
    detail: Annotated[
        Literal["key", "brief", "full"], typer.Option(help="The solution guide, every mark, or the solver's log.")
    ] = "brief",
    without: Annotated[
        list[str] | None, typer.Option(metavar="TECHNIQUE", help="Do without a technique. May be repeated.")
    ] = None,
    code: Annotated[
        int | None, typer.Option(metavar="COLUMN", help="Read out a column of digits, with S for a shaded cell.")
    ] = None,
    genre: GenreOption = None,
    budget: Annotated[
        int | None, typer.Option(min=0, metavar="UNITS", help="Stop after this much work. The default takes minutes.")
    ] = None,
) -> None:
    """Solve a puzzle step by step, as a person would.

    Exits with 0 if it is solved, 1 if it has no solution or several, 2 on bad input and 3 if it is left unfinished.

    Example: deduce explain "https://puzz.link/p?kurodoko/7/5/h8j4h68q74h4j8h" -o walkthrough.html
    """
    from deduce.cli.output import progress
    from deduce.cli.source import read_puzzle
    from deduce.editing.publishing import walkthrough
    from deduce.engine.solver import BUDGET
    from deduce.narration.ending import solution_code
    from deduce.solving.explaining import explain

    puzzle = read_puzzle(source, genre)
    if code is not None:
        _check_column(puzzle, code)
    if output:
        _check_output(output, Path(source))
    with progress("Solving") as report:
        trace = explain(puzzle, without=without or (), budget=BUDGET if budget is None else budget, progress=report)
    form = form or SUFFIXES.get(output.suffix.lower() if output else "", "text")
    if form == "json":
        _deliver(_json(trace, code), output)
    else:
        with progress("Editing") as report:
            told = walkthrough(puzzle, trace, detail, code=code, without=without or (), progress=report)
        if form == "html":
            _deliver(_page(puzzle, trace, told), output)
        else:
            _publish(told, form, output)
    if output and code and trace.solution:
        print(solution_code(trace, code))
    raise typer.Exit(EXIT[trace.status])


def _check_column(puzzle: "Puzzle", column: int) -> None:
    from deduce.catalogue import board_of, genre_of

    if not any(layer.kind == "cell" and 1 in layer.values.values() for layer in board_of(puzzle).layers):
        raise InputError(f"--code reads a column of digits, and {genre_of(puzzle).title} has none")
    if not 1 <= column <= puzzle.cols:
        raise InputError(f"--code {column} is not a column of this grid, which has columns 1 to {puzzle.cols}")


def _check_output(output: Path, source: Path) -> None:
    """Fail before a long solve, not after it."""
    if not os.path.isdir(output.parent):
        raise InputError(f"cannot write {output}: there is no folder {output.parent}")
    if os.path.isdir(output):
        raise InputError(f"cannot write {output}: it is a folder")
    if os.path.isfile(output) and os.path.isfile(source) and output.samefile(source):
        raise InputError(f"cannot write {output}: it is the puzzle itself")


def _json(trace: "Trace", code: int | None) -> str:
    from deduce.narration.ending import solution_code

    return json.dumps(trace.to_dict() | ({"code": solution_code(trace, code)} if code else {})) + "\n"


def _page(puzzle: "Puzzle", trace: "Trace", walkthrough: "Walkthrough") -> str:
    from deduce.cli.output import progress
    from deduce.grading.report import chart
    from deduce.narration.html import html

    with progress("Grading") as report:
        return html(walkthrough, chart(puzzle, report) if trace.solution else None)


def _publish(walkthrough: "Walkthrough", form: Format, output: Path | None) -> None:
    from deduce.cli.output import console, write_whole
    from deduce.narration.markdown import markdown
    from deduce.narration.text import text

    if form == "markdown":
        folder = output.parent if output and (output.is_file() or not output.exists()) else None  # Not a device.
        post = markdown(walkthrough, output.stem if output and folder else None)
        for name, figure in post.figures.items():
            write_whole(Path(folder or "", name), figure)
        _deliver(post.text, output)
    elif output or not (screen := console()).is_terminal:
        _deliver(text(walkthrough).plain + "\n", output)
    else:
        screen.print(text(walkthrough, screen.width), soft_wrap=True)


def _deliver(result: str, output: Path | None) -> None:
    from deduce.cli.output import write_whole

    if output:
        write_whole(output, result)
    else:
        print(result, end="")
