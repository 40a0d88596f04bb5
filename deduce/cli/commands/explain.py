"""`deduce explain`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from deduce.cli.arguments import EXIT, GenreOption, PuzzleArgument


class Format(StrEnum):
    text = "text"
    json = "json"


def command(
    source: PuzzleArgument,
    form: Annotated[Format, typer.Option("--format")] = Format.text,
    genre: GenreOption = None,
) -> None:
    """Solve a puzzle step by step, as a person would."""
    from deduce.cli.output import console
    from deduce.cli.source import read_puzzle
    from deduce.explaining import explain
    from deduce.narration.narrator import narrate
    from deduce.narration.text import text

    trace = explain(read_puzzle(source, genre))
    if form is Format.json:
        print(json.dumps(trace.to_dict()))
    else:
        console().print(text(narrate(trace)), soft_wrap=True)
    raise typer.Exit(EXIT[trace.status])
