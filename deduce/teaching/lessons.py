"""A lesson as a learner reads it: the idea, a worked picture, and practice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from deduce import catalogue, library
from deduce.auditing import example_step
from deduce.core.technique import Lesson, Technique
from deduce.core.trace import Step
from deduce.core.wording import listed
from deduce.drawing.scene import Scene
from deduce.explaining import glossary
from deduce.formats.example import pose
from deduce.narration.narrator import tell
from deduce.narration.walkthrough import Figure, Passage, prose
from deduce.teaching.marking import scene_of
from deduce.teaching.practice import Practice


def genres_of(lesson: Lesson) -> list[str]:
    return [genre.title for genre in catalogue.genres().values() if lesson in library.lessons_of(genre.name)]


def syllabus(genre: str | None = None) -> list[tuple[str, list[Lesson]]]:
    """The lessons in teaching order, under headings: a genre's by tier, or all of them by family and tier."""
    if genre:
        known = library.lessons_of(catalogue.genre_named(genre).name)
        tiers = groupby(
            sorted(known, key=lambda lesson: (lesson.tier, not lesson.bookkeeping)), lambda lesson: lesson.tier
        )
        return [(f"Tier {tier}", list(lessons)) for tier, lessons in tiers]
    families: dict[str, list[Lesson]] = {}
    for lesson in sorted(catalogue.lessons().values(), key=lambda lesson: (lesson.tier, not lesson.bookkeeping)):
        families.setdefault(listed(genres_of(lesson)) or "Hybrids", []).append(lesson)
    return sorted(families.items(), key=lambda family: (not isinstance(family[1][0], Technique), family[0]))


def paragraphs(lesson: Lesson) -> list[str]:
    """An indented paragraph is a diagram, and keeps its lines."""
    return [text if text.startswith(" ") else " ".join(text.split()) for text in lesson.text.split("\n\n")]


def worked(step: Step, scene: Scene) -> Passage:
    return tell(step, scene, glossary([step]))


def worked_example(lesson: Lesson) -> Passage | None:
    if not isinstance(lesson, Technique):
        return None
    return worked(example_step(lesson), scene_of(pose(lesson.example)))


def exercises(lesson: Lesson, positions: Sequence[Practice], answers: bool) -> Iterator[Passage]:
    for number, (_, step, scene) in enumerate(positions, 1):
        task = f"Practice {number}, {scene.puzzle['name']}: find where {lesson.title} applies."
        yield Passage(prose(task), figures=(Figure(scene, "The grid so far."),))
        if answers:
            answer = worked(step, scene)
            yield replace(answer, prose=prose("Answer. ", answer.prose))
