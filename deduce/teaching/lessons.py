"""A lesson as a learner reads it: the idea, a worked picture, and practice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deduce.core.technique import Lesson, Technique
from deduce.core.trace import Step
from deduce.core.wording import uncapitalised
from deduce.drawing.scene import Scene
from deduce.engine.lessons import BROKEN_RULE
from deduce.formats.example import pose
from deduce.narration.narrator import tell
from deduce.narration.walkthrough import Figure, Passage, prose
from deduce.solving.auditing import example_step
from deduce.solving.explaining import glossary
from deduce.teaching.marking import scene_of
from deduce.teaching.practice import COUNT, Practice, practice


class Material(NamedTuple):
    example: Practice
    exercises: list[Practice]


def material(lesson: Lesson, seed: int) -> Material:
    """A lesson that has no example of its own has its first practice worked."""
    if isinstance(lesson, Technique):
        return Material(Practice(pose(lesson.example), example_step(lesson), False), practice(lesson, seed))
    example, *exercises = practice(lesson, seed, COUNT + 1)
    return Material(example, exercises)


def paragraphs(lesson: Lesson) -> list[str]:
    """An indented paragraph is a diagram, and keeps its lines."""
    return [text if text.startswith(" ") else " ".join(text.split()) for text in lesson.text.split("\n\n")]


def worked(steps: Sequence[Step], scene: Scene) -> list[Passage]:
    """Steps in turn, with pictures of the first, the last and the what-ifs. The scene is the grid before them."""
    passages = []
    for number, step in enumerate(steps):
        passage = tell(step, scene.after(steps[:number]), glossary([step]))
        passages.append(passage if step.cases or number in (0, len(steps) - 1) else replace(passage, figures=()))
    return passages


def taught(lesson: Lesson, material: Material, answers: bool) -> Iterator[Passage]:
    scene = scene_of(material.example.puzzle)
    yield Passage(prose(f"An example, from {scene.puzzle['name']}."))
    yield from worked([material.example.step], scene)
    for number, (puzzle, step, is_whole) in enumerate(material.exercises, 1):
        scene = scene_of(puzzle)
        source = scene.puzzle["name"] + ("" if is_whole else ", a fragment")
        extras = f" It adds the rule {' and '.join(puzzle.rules)}." if puzzle.rules else ""
        yield Passage(
            prose(f"Practice {number} ({source}): {_task(lesson)}.{extras}"),
            figures=(Figure(scene, "The grid so far."),),
        )
        if answers:
            yield Passage(prose(f"The answer to practice {number}."))
            yield from worked([step], scene)


def _task(lesson: Lesson) -> str:
    if lesson is BROKEN_RULE:
        return "find the rule that these marks break"
    return f"find the next step, by {uncapitalised(lesson.title)}"
