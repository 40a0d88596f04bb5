"""`deduce explain`."""

import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from deduce.cli.arguments import GenreOption, PaperOption, PuzzleArgument
from deduce.core.errors import InputError

if TYPE_CHECKING:
    from deduce.core.puzzle import Puzzle
    from deduce.core.trace import Trace
    from deduce.narration.walkthrough import Walkthrough
    from deduce.printing.typesetter import Paper

Format = Literal["text", "markdown", "html", "json", "pdf"]
SUFFIXES: dict[str, Format] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".json": "json",
    ".pdf": "pdf",
}
PLAIN = ("", ".txt", ".text", ".out", ".log")
FOREIGN = re.compile(r"\.(docx?|odt|rtf|pages|epub|tex|typ|e?ps|pptx?|xlsx?|svg|png|jpe?g|gif|webp|bmp|tiff?|zip|gz)")
"""What other programs would fail to open if it held plain text."""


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
    from deduce.cli.files import check_output
    from deduce.cli.output import end_with, progress
    from deduce.cli.source import read_puzzle
    from deduce.editing.publishing import walkthrough
    from deduce.engine.solver import BUDGET
    from deduce.narration.ending import solution_code
    from deduce.solving.explaining import explain

    puzzle = read_puzzle(source, genre)
    if code is not None:
        _check_column(puzzle, code)
    if output:
        check_output(output, [source])
    form = _format(form, output)
    with progress("Solving") as report:
        trace = explain(puzzle, without=without or (), budget=BUDGET if budget is None else budget, progress=report)
    if form == "json":
        _deliver(_json(trace, code), output)
    else:
        with progress("Editing") as report:
            told = walkthrough(puzzle, trace, detail, code=code, without=without or (), progress=report)
        if form == "html":
            _deliver(_page(puzzle, trace, told), output)
        elif form == "pdf":
            _print(told, paper, output)
        else:
            _publish(told, form, output)
    if output and code and trace.solution:
        print(solution_code(trace, code))
    end_with(trace.status, output)


def _check_column(puzzle: "Puzzle", column: int) -> None:
    from deduce.catalogue import board_of, genre_of

    if not any(layer.kind == "cell" and 1 in layer.values.values() for layer in board_of(puzzle).layers):
        raise InputError(f"--code reads a column of digits, and {genre_of(puzzle).title} has none")
    if not 1 <= column <= puzzle.cols:
        raise InputError(f"--code {column} is not a column of this grid, which has columns 1 to {puzzle.cols}")


def _format(asked: Format | None, output: Path | None) -> Format:
    """Settled before a long solve, not after it."""
    suffix = output.suffix.lower() if output else ""
    form = asked or SUFFIXES.get(suffix, "text")
    if not asked and FOREIGN.fullmatch(suffix):
        ours = "a walkthrough is .txt, .md, .html, .json or .pdf, and `deduce draw` makes .svg and .png"
        raise InputError(f"cannot write {output}: {ours}")
    if suffix == ".pdf" and form != "pdf":
        raise InputError(f"cannot write {output}: --format {form} is not a PDF")
    if form == "pdf":
        from deduce.printing.typesetter import require

        if not output:
            raise InputError("a PDF needs a file: add -o FILE.pdf")
        require()
    if not asked and suffix not in (*SUFFIXES, *PLAIN):
        print(f"deduce: {output} will be plain text; --format chooses another kind", file=sys.stderr)
    return form


def _json(trace: "Trace", code: int | None) -> str:
    from deduce.narration.ending import solution_code

    return json.dumps(trace.to_dict() | ({"code": solution_code(trace, code)} if code else {})) + "\n"


def _page(puzzle: "Puzzle", trace: "Trace", walkthrough: "Walkthrough") -> str:
    from deduce.cli.output import progress
    from deduce.grading.report import chart
    from deduce.narration.html import html

    with progress("Grading") as report:
        return html(walkthrough, chart(puzzle, report) if trace.solution else None)


def _print(walkthrough: "Walkthrough", paper: "Paper", output: Path | None) -> None:
    from deduce.cli.output import write_whole
    from deduce.printing.handout import handout

    assert output
    write_whole(output, handout(walkthrough, paper))


def _publish(walkthrough: "Walkthrough", form: Format, output: Path | None) -> None:
    from deduce.cli.files import write_with_figures
    from deduce.cli.output import console, is_device
    from deduce.narration.text import text

    if form == "markdown":
        from deduce.narration.markdown import markdown

        if output and not is_device(output):
            write_with_figures(output, *markdown(walkthrough, output.stem))
        else:
            _deliver(markdown(walkthrough).text, output)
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
