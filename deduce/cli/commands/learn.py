"""`deduce learn`."""

import random
import textwrap
from typing import Annotated

import typer


def command(
    name: Annotated[str | None, typer.Argument(metavar="[TECHNIQUE]", help="Its name or its title.")] = None,
    genre: Annotated[str | None, typer.Option(help="List only this genre's techniques.")] = None,
    seed: Annotated[int | None, typer.Option(help="Get the same practice again.")] = None,
    answers: Annotated[bool, typer.Option("--answers", help="Show the answers to the practice.")] = False,
) -> None:
    """List the techniques in teaching order, or give one lesson with practice.

    Example: deduce learn forced-reach
    """
    if name:
        _teach(name, random.randrange(10_000) if seed is None else seed, answers)
    else:
        _list(genre)


def _list(genre: str | None) -> None:
    from deduce.cli.output import console
    from deduce.teaching.lessons import syllabus

    out, groups = console(), syllabus(genre)
    width = max(len(lesson.name) for _, lessons in groups for lesson in lessons)
    for heading, lessons in groups:
        out.print(heading, style="bold")
        for lesson in lessons:
            label = f"  {lesson.name:{width}}  {lesson.tier}  "
            print(
                textwrap.fill(
                    lesson.summary, max(out.width, 80), initial_indent=label, subsequent_indent=" " * len(label)
                )
            )
        print()
    print("The number is the tier, from 1 (easiest) to 4. For a lesson: deduce learn TECHNIQUE")


def _teach(name: str, seed: int, answers: bool) -> None:
    from deduce import catalogue
    from deduce.cli.output import console, show
    from deduce.core.wording import listed
    from deduce.teaching.lessons import exercises, genres_of, paragraphs, worked, worked_example
    from deduce.teaching.practice import COUNT, practice

    lesson = catalogue.lesson_named(name)
    console().print(f"{lesson.title} ({lesson.name})", style="bold")
    print(textwrap.fill(f"Tier {lesson.tier}, in {listed(genres_of(lesson)) or 'hybrids'}.", 80), end="\n\n")
    for paragraph in paragraphs(lesson):
        print(paragraph if paragraph.startswith(" ") else textwrap.fill(paragraph, 80), end="\n\n", flush=True)
    example = worked_example(lesson)
    positions = practice(lesson, seed, COUNT + (example is None))
    if example is None and positions:
        _, step, scene = positions.pop()
        example = worked(step, scene)
    show([*filter(None, [example]), *exercises(lesson, positions, answers)])
    if positions and not answers:
        print(f"\nFor the answers: deduce learn {lesson.name} --seed {seed} --answers")
