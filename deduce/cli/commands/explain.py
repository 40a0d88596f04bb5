"""`deduce explain`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from deduce.cli.arguments import GenreOption, PaperOption, PuzzleArgument
from deduce.cli.documents import Format, deliver, format_for, publish
from deduce.cli.files import check_output
from deduce.cli.output import end_with, progress
from deduce.core.errors import InputError

if TYPE_CHECKING:
    from deduce.core.puzzle import Puzzle
    from deduce.core.trace import Trace
    from deduce.narration.html import Chart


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
    paper: PaperOption = "a4",
) -> None:
    """Solve a puzzle step by step, as a person would.

    Exits with 0 if it is solved, 1 if it has no solution or several, 2 on bad input and 3 if it is left unfinished.

    Example: deduce explain "https://puzz.link/p?kurodoko/7/5/h8j4h68q74h4j8h" -o walkthrough.html
    """
    from deduce.cli.source import read_puzzle
    from deduce.editing.publishing import walkthrough
    from deduce.narration.ending import solution_code
    from deduce.solving.explaining import explain

    puzzle = read_puzzle(source, genre)
    if code is not None:
        _check_column(puzzle, code)
    if output:
        check_output(output, [source])
    form = format_for(form, output)
    with progress("Solving") as report:
        trace = explain(puzzle, without=without or (), budget=budget, progress=report)
    if form == "json":
        deliver(_json(trace, code), output)
    else:
        with progress("Editing") as report:
            told = walkthrough(puzzle, trace, detail, code=code, without=without or (), progress=report)
        publish(told, form, output, paper, _chart(puzzle) if form == "html" and trace.solution else None)
    if output and code and trace.solution:
        print(solution_code(trace, code))
    end_with(trace.status, output)


def _check_column(puzzle: "Puzzle", column: int) -> None:
    from deduce.catalogue import board_of, genre_of

    if not any(layer.kind == "cell" and 1 in layer.values.values() for layer in board_of(puzzle).layers):
        raise InputError(f"--code reads a column of digits, and {genre_of(puzzle).title} has none")
    if not 1 <= column <= puzzle.cols:
        raise InputError(f"--code {column} is not a column of this grid, which has columns 1 to {puzzle.cols}")


def _json(trace: "Trace", code: int | None) -> str:
    from deduce.narration.ending import solution_code

    return json.dumps(trace.to_dict() | ({"code": solution_code(trace, code)} if code else {})) + "\n"


def _chart(puzzle: "Puzzle") -> "Chart | None":
    from deduce.grading.report import chart

    with progress("Grading") as report:
        return chart(puzzle, report)
