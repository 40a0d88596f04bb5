"""`deduce why`."""

from typing import Annotated

import typer

from deduce.cli.arguments import EXIT, GenreOption, PuzzleArgument


def command(
    source: PuzzleArgument,
    cell: Annotated[str, typer.Argument(metavar="CELL", help="A cell (r3c5), a segment (r3c5-r3c6) or a letter.")],
    genre: GenreOption = None,
) -> None:
    """Give only the steps that one cell rests on.

    Example: deduce why kurodoko/7/5/h8j4h68q74h4j8h r3c4
    """
    from deduce.cli.output import progress, show
    from deduce.cli.source import read_puzzle
    from deduce.explaining import explain
    from deduce.teaching.marking import scene_of
    from deduce.teaching.why import marks_of, why

    puzzle = read_puzzle(source, genre)
    marks_of(scene_of(puzzle).puzzle, cell)  # Refuse a wrong name before a long solve.
    with progress("Solving") as report:
        trace = explain(puzzle, progress=report)
    show(why(trace, cell))
    raise typer.Exit(EXIT[trace.status])
