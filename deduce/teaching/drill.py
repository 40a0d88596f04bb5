"""Hints on a practice position, which are about the technique being practised."""

from deduce import catalogue
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.core.trace import Fact
from deduce.formats.marks import as_masks
from deduce.solving.auditing import steps_at
from deduce.teaching.hints import MARKS, Hint, hint, mistaken, staged
from deduce.teaching.marking import scene_of
from deduce.teaching.next_step import Lead


def drill(lesson: Lesson, posed: Puzzle, worked_on: Puzzle) -> Hint:
    """A hint towards the lesson's step in the position as it was posed, which may have many solutions.

    A learner who makes that step and carries on gets ordinary hints.
    """
    ordinary = hint(worked_on)
    if ordinary.status in ("mistakes", "finished") or not isinstance(lesson, Technique):
        return ordinary
    board, scene = catalogue.board_of(posed), scene_of(worked_on)
    steps = [step for step in steps_at(board, as_masks(board, posed.marks), lesson) if step.conclusions]
    follows = [fact for step in steps for fact in step.conclusions]

    def is_made(fact: Fact) -> bool:
        return set(scene.possible(fact.at)) <= set(fact.values)

    if wrong := {at for at, values in follows if set(values).isdisjoint(scene.possible(at))}:
        return mistaken(tuple(sorted(wrong)), scene, MARKS)
    if not (made := next((step for step in steps if all(map(is_made, step.conclusions))), None)):
        return staged(Lead(steps[0], steps[0]), scene, MARKS) if steps else ordinary
    changed = {name for name, values in worked_on.marks.items() if values != posed.marks.get(name)}
    if ordinary.status == "step" and changed - {fact.at for fact in follows}:
        return ordinary
    return Hint("finished", MARKS, f"That is it. {made.text}", scene_of(posed).showing(made))
