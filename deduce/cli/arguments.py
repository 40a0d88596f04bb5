"""The arguments that commands share, and the exit statuses."""

from enum import StrEnum
from typing import Annotated, Literal

import typer

PuzzleArgument = Annotated[str, typer.Argument(metavar="PUZZLE", help="A link, a file, or - for standard input.")]
SourcesArgument = Annotated[
    list[str], typer.Argument(metavar="SOURCE...", help="Puzzles, lists or tables of them, or folders.")
]
GenreOption = Annotated[str | None, typer.Option("--genre", help="The genre, where the format does not name it.")]
JobsOption = Annotated[int | None, typer.Option(min=1, max=256, help="Processes to use. The default is one a core.")]
PaperOption = Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False, help="For a PDF.")]

EXIT = {"solved": 0, "contradiction": 1, "ambiguous": 1, "stuck": 3, "budget": 3}
BAD_INPUT = 2
VERDICTS = {
    "contradiction": "the puzzle has no solution",
    "ambiguous": "the puzzle has more than one solution",
    "stuck": "logic ran out before the puzzle was solved",
    "budget": "the budget ran out before the puzzle was solved",
}


class TextOrJson(StrEnum):
    text = "text"
    json = "json"


TextOrJsonOption = Annotated[TextOrJson, typer.Option("--format")]
