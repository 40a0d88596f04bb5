"""The arguments that commands share, and the exit statuses."""

from enum import StrEnum
from typing import Annotated

import typer

PuzzleArgument = Annotated[str, typer.Argument(metavar="PUZZLE", help="A link, a file, or - for standard input.")]
SourcesArgument = Annotated[
    list[str], typer.Argument(metavar="SOURCE...", help="Puzzles, lists or tables of them, or folders.")
]
GenreOption = Annotated[str | None, typer.Option("--genre", help="The genre, where the format does not name it.")]

EXIT = {"solved": 0, "contradiction": 1, "ambiguous": 1, "stuck": 3, "budget": 3}
BAD_INPUT = 2


class TextOrJson(StrEnum):
    text = "text"
    json = "json"


TextOrJsonOption = Annotated[TextOrJson, typer.Option("--format")]
