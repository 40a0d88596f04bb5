"""`deduce check`."""

import json

import typer

from deduce.cli.arguments import GenreOption, PuzzleArgument, TextOrJson, TextOrJsonOption

EXIT = {"unique": 0, "multiple": 1, "none": 1, "budget": 3}
CAPTIONS = {
    "unique": "The puzzle, with any clues that could go picked out.",
    "multiple": "The forced marks, and the places where two solutions differ.",
    "none": "The clues that conflict.",
    "budget": "The puzzle.",
}


def command(source: PuzzleArgument, form: TextOrJsonOption = TextOrJson.text, genre: GenreOption = None) -> None:
    """Say whether a draft has no solution, one or several, and why.

    Example: deduce check kurodoko/4/4/22t
    """
    from deduce.cli.output import progress, show
    from deduce.cli.source import read_puzzle
    from deduce.narration.walkthrough import Figure, Passage, prose
    from deduce.setting.checking import check

    puzzle = read_puzzle(source, genre)
    with progress("Trying each clue") as report:
        found = check(puzzle, progress=report)
    if form is TextOrJson.json:
        print(json.dumps(found.to_dict()))
    else:
        show([Passage(prose(found.text), figures=(Figure(found.scene, CAPTIONS[found.status]),))])
    raise typer.Exit(EXIT[found.status])
