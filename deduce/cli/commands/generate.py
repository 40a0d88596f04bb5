"""`deduce generate`."""

import re
import sys
from random import Random
from typing import Annotated

import typer

from deduce.core.errors import InputError


def command(
    genre: Annotated[str, typer.Argument(metavar="GENRE", help="Echolocation, Slitherlink, Masyu or Sudoku.")],
    size: Annotated[str, typer.Option(metavar="WxH", help="Width, then height.")] = "9x9",
    level: Annotated[int | None, typer.Option(help="From 1 to 5, as `deduce grade` gives it.")] = None,
    needs: Annotated[str | None, typer.Option(metavar="TECHNIQUE", help="A technique that it must need.")] = None,
    symmetric: Annotated[bool, typer.Option("--symmetric", help="Place the clues alike after a half turn.")] = False,
    count: Annotated[int, typer.Option(min=1, help="How many different puzzles.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same puzzles.")] = None,
) -> None:
    """Make new puzzles with one solution, one link a line. Country Road, Hitori and Three of Diamonds are not covered.

    Example: deduce generate echolocation --size 9x9 --level 3 --seed 1
    """
    from deduce import catalogue
    from deduce.cli.output import progress
    from deduce.core.puzzle import Puzzle
    from deduce.formats.writing import to_link
    from deduce.setting.generating import Request, Unmet, generate

    if not (sides := re.fullmatch(r"\s*([0-9]{1,6})\s*(?:[x\u00d7]\s*([0-9]{1,6}))?\s*", size.lower())):
        raise InputError(f"the size {size[:40]!r} should be a width and a height, such as 9x9")
    blank = Puzzle(catalogue.genre_named(genre).name, int(sides[2] or sides[1]), int(sides[1]))
    request = Request(blank, level, catalogue.lesson_named(needs) if needs else None, symmetric)
    random, made = Random(seed), list[Puzzle]()
    try:
        for _ in range(count):
            with progress("Drafts tried") as report:
                made.append(generate(request, random, made, report))
            print(to_link(made[-1]), flush=True)
    except Unmet as unmet:
        print(f"deduce: {unmet}", file=sys.stderr)
        raise typer.Exit(3) from None
