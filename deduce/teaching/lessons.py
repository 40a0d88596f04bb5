"""A lesson as a learner reads it: the idea, a worked example, and practice with a task."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from deduce import catalogue
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.core.trace import Step
from deduce.core.wording import Vocabulary, listed
from deduce.drawing.scene import Scene
from deduce.formats.example import pose
from deduce.narration.narrator import tell
from deduce.narration.walkthrough import Figure, Passage, prose
from deduce.solving.auditing import example_step
from deduce.solving.explaining import glossary
from deduce.teaching.marking import scene_of
from deduce.teaching.practice import Practice, practice
from deduce.teaching.repertoire import Subject, genre_called, is_set_in


class Material(NamedTuple):
    example: Practice
    exercises: list[Practice]
    genre: str = ""
    """The one that was asked for, which goes without saying."""


def material(lesson: Lesson, seed: int, genre: Subject | None = None) -> Material:
    example = example_of(lesson, genre)
    return Material(
        example, practice(lesson, seed, genre=genre, seen=[example.key]), genre_called(genre).name if genre else ""
    )


@lru_cache(maxsize=32)
def example_of(lesson: Lesson, genre: Subject | None = None) -> Practice:
    """The lesson's own if that is of the genre, and else a practice position, always the same one."""
    if isinstance(lesson, Technique) and (not genre or is_set_in(lesson, genre_called(genre))):
        return Practice(pose(lesson.example), example_step(lesson), False)
    return practice(lesson, count=1, genre=genre)[0]


def paragraphs(lesson: Lesson, scene: Scene | None = None) -> list[str]:
    """In the words of a scene's genre. An indented paragraph is a diagram, and keeps its lines."""
    texts = [text if text.startswith(" ") else " ".join(text.split()) for text in lesson.text.split("\n\n")]
    return list(map(Vocabulary.of(scene.puzzle).adapted, texts)) if scene else texts


def worked(steps: Sequence[Step], scene: Scene) -> list[Passage]:
    """Steps in turn, with pictures of the first, the last and the what-ifs. The scene is the grid before them."""
    passages = []
    for number, step in enumerate(steps):
        passage = tell(step, scene.after(steps[:number]), glossary([step]))
        passages.append(passage if step.cases or number in (0, len(steps) - 1) else replace(passage, figures=()))
    return passages


def taught(material: Material, answers: bool) -> Iterator[Passage]:
    def source(puzzle: Puzzle) -> str:
        rules = f", with the rule {listed(puzzle.rules)}" if puzzle.rules else ""
        return "" if puzzle.genre == material.genre else f", from {catalogue.genre_of(puzzle).title}{rules}"

    example = material.example
    yield answered(f"An example{source(example.puzzle)}.", example)
    for number, exercise in enumerate(material.exercises, 1):
        fragment = "" if exercise.is_whole else " This is a fragment, so not every cell can be settled."
        task = prose(f"Practice {number}{source(exercise.puzzle)}. {exercise.task}{fragment}")
        yield Passage(task, figures=(Figure(scene_of(exercise.puzzle), "The grid so far."),))
        if answers:
            yield answered(f"The answer to practice {number}.", exercise)


def answered(heading: str, position: Practice) -> Passage:
    passage = tell(position.step, scene_of(position.puzzle), glossary([position.step]))
    return replace(passage, prose=prose(heading, " ", passage.prose))
