"""`deduce check`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from deduce.cli.arguments import GenreOption, PuzzleArgument, TextOrJson, TextOrJsonOption

EXIT = {"unique": 0, "multiple": 1, "none": 1, "budget": 3}
PIN = "Take the marks as the intended answer, and suggest clues that lead to it."

PictureOption = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE.svg|png", help="Also write the first picture here.")
]


def command(
    source: PuzzleArgument,
    form: TextOrJsonOption = TextOrJson.text,
    genre: GenreOption = None,
    output: PictureOption = None,
    pin: Annotated[bool, typer.Option("--pin", help=PIN)] = False,
) -> None:
    """Say whether a draft has no solution, one or several, and how far it is from done.

    Example: deduce check kurodoko/4/4/22t
    """
    from deduce.cli.files import check_output
    from deduce.cli.output import progress, show, write_whole
    from deduce.cli.source import read_puzzle
    from deduce.drawing.svg import svg
    from deduce.narration.walkthrough import Passage, prose
    from deduce.printing import typesetter
    from deduce.setting.checking import check

    if output:
        check_output(output, [source], [".svg", ".png"])
    if is_png := output and output.suffix.lower() == ".png":
        typesetter.require()
    puzzle = read_puzzle(source, genre)
    with progress("Checking") as report:
        found = check(puzzle, pin=pin, progress=report)
    if output:
        drawn = svg(*found.figures[0])
        write_whole(output, typesetter.png(drawn) if is_png else drawn)
    if form is TextOrJson.json:
        print(json.dumps(found.to_dict()))
    else:
        items = tuple(prose(each.text) for each in found.suggestions)
        show([Passage(prose(found.text), items, figures=found.figures)])
    raise typer.Exit(EXIT[found.status])
