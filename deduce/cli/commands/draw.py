"""`deduce draw`."""

from pathlib import Path
from typing import Annotated

import typer

from deduce.cli.arguments import GenreOption, PuzzleArgument


def command(
    source: PuzzleArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.svg|png", help="Write here.")],
    solution: Annotated[bool, typer.Option("--solution", help="Draw it solved, or as far as logic goes.")] = False,
    genre: GenreOption = None,
) -> None:
    """Draw a puzzle with any marks that it has, or its solution.

    Example: deduce draw "https://puzz.link/p?kurodoko/7/5/h8j4h68q74h4j8h" --solution -o answer.png
    """
    from deduce.cli.files import check_output
    from deduce.cli.output import end_with, progress, write_whole
    from deduce.cli.source import read_puzzle
    from deduce.drawing.scene import opening
    from deduce.drawing.svg import svg
    from deduce.narration.figures import tidied
    from deduce.printing import typesetter
    from deduce.solving.explaining import explain
    from deduce.teaching.marking import scene_of

    check_output(output, [source], [".svg", ".png"])
    if is_png := output.suffix.lower() == ".png":
        typesetter.require()
    puzzle = read_puzzle(source, genre)
    scene, status, shows = scene_of(puzzle), "solved", "the puzzle"
    if solution:
        with progress("Solving") as report:
            trace = explain(puzzle, progress=report)
        scene, status = opening(trace.puzzle).after(trace.steps), trace.status
        scene, shows = (tidied(scene), "the solution") if trace.solution else (scene, "the marks that logic gives")
    drawn = svg(scene, f"{puzzle.title or scene.puzzle['name']}: {shows}.")
    write_whole(output, typesetter.png(drawn) if is_png else drawn)
    end_with(status, output)
