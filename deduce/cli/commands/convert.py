"""`deduce convert`."""

from enum import StrEnum
from typing import Annotated

import typer

from deduce.cli.arguments import GenreOption, PuzzleArgument


class Target(StrEnum):
    LINK = "link"
    TOML = "toml"
    PZPRV3 = "pzprv3"
    PENPA = "penpa"


def command(
    source: PuzzleArgument,
    to: Annotated[Target, typer.Option(case_sensitive=False, help="The format to write.")],
    genre: GenreOption = None,
) -> None:
    """Write the same puzzle in another format.

    TOML keeps the title and all marks, pzprv3 keeps the settled marks, and a link keeps the clues alone.
    A Penpa+ link is ready to solve: it has the title, the rules and an answer check.

    Example: deduce convert "https://puzz.link/p?kurodoko/7/5/h8j4h68q74h4j8h" --to toml
    """
    from deduce.cli.source import read_puzzle
    from deduce.formats.loading import load
    from deduce.formats.writing import to_link, to_penpa, to_pzprv3, to_toml
    from deduce.setting.solution import only_answer

    puzzle = read_puzzle(source, genre)
    if to == Target.PENPA:
        text = to_penpa(puzzle, answer := only_answer(puzzle))
        if answer is None:
            typer.echo("The link has no answer check: the puzzle was not shown to have one solution.", err=True)
    else:
        text = {Target.LINK: to_link, Target.TOML: to_toml, Target.PZPRV3: to_pzprv3}[to](puzzle)
    for note in puzzle.notes:
        typer.echo(note, err=True)
    if to != Target.TOML and load(text).marks != puzzle.marks:
        typer.echo(f"The {to} format cannot hold all the solver's marks; --to toml keeps them.", err=True)
    typer.echo(text.removesuffix("\n"))
