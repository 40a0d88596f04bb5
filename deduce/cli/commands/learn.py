"""`deduce learn`."""

import random
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deduce.core.errors import InputError

if TYPE_CHECKING:
    from deduce.core.technique import Lesson
    from deduce.teaching.practice import Practice

WIDTH = 80
SAVE = "Write the practice puzzles here, as files for `deduce hint` and `deduce play`."


def command(
    name: Annotated[str | None, typer.Argument(metavar="[TECHNIQUE]", help="Its name or its title.")] = None,
    genre: Annotated[str | None, typer.Option(help="List only this genre's techniques.")] = None,
    seed: Annotated[int | None, typer.Option(help="Get the same practice again.")] = None,
    answers: Annotated[bool, typer.Option("--answers", help="Show the answers to the practice.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FOLDER", help=SAVE)] = None,
) -> None:
    """List the techniques in teaching order, or give one lesson with practice.

    Example: deduce learn forced-reach
    """
    from deduce import catalogue

    if name is None:
        if answers or save or seed is not None:
            raise InputError("--seed, --answers and --save go with a TECHNIQUE; `deduce learn` lists them")
        return _list(genre)
    if genre:
        raise InputError("--genre narrows the list of techniques; leave it out for one lesson")
    return _teach(catalogue.lesson_named(name), random.randrange(10_000) if seed is None else seed, answers, save)


def _list(genre: str | None) -> None:
    from deduce.cli.output import console
    from deduce.teaching.syllabus import genres_of, syllabus

    out, chapters = console(), syllabus(genre)
    width = max(len(lesson.name) for chapter in chapters for lesson in chapter.lessons)
    for heading, lessons in chapters:
        out.print(heading, style="bold")
        if not genre:
            out.print(textwrap.fill(f"({', '.join(genres_of(*lessons))})", WIDTH), style="dim", soft_wrap=True)
        for lesson in lessons:
            label = f"  {lesson.name:{width}}  {lesson.tier}  "
            lines = textwrap.wrap(lesson.summary, max(out.width, WIDTH) - len(label))
            print(label + f"\n{' ' * len(label)}".join(lines))
        print()
    print("The number is the tier, from 1 (easiest) to 4. For a lesson: deduce learn TECHNIQUE")
    if not genre:
        print("For one genre's techniques, easiest first: deduce learn --genre GENRE")


def _teach(lesson: "Lesson", seed: int, answers: bool, folder: Path | None) -> None:
    from deduce.cli.output import console, show
    from deduce.core.wording import listed
    from deduce.teaching.lessons import material, paragraphs, taught
    from deduce.teaching.syllabus import genres_of

    console().print(f"{lesson.title} ({lesson.name})", style="bold")
    for paragraph in (f"Tier {lesson.tier}, in {listed(genres_of(lesson)) or 'hybrids'}.", *paragraphs(lesson)):
        print(paragraph if paragraph.startswith(" ") else textwrap.fill(paragraph, WIDTH), end="\n\n", flush=True)
    found = material(lesson, seed)
    show(taught(found, answers))
    print()
    again = f"deduce learn {lesson.name} --seed {seed}"
    if not answers:
        print(f"For the answers: {again} --answers")
    if folder:
        _save(lesson, found.exercises, folder)
    elif any(exercise.is_whole for exercise in found.exercises):
        print(f"To solve on, with hints: {again} --save FOLDER")


def _save(lesson: "Lesson", exercises: list["Practice"], folder: Path) -> None:
    from deduce.cli.output import write_whole
    from deduce.formats.toml_file import to_toml

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error
    for number, (puzzle, _, is_whole) in enumerate(exercises, 1):
        if is_whole:
            write_whole(path := folder / f"{lesson.name}-{number}.toml", to_toml(puzzle))
            print(f"Practice {number} is in {path}, for `deduce hint` or `deduce play`.")
        else:
            print(f"Practice {number} is a fragment with many solutions. `deduce play` has it, under Lessons.")
