"""Hints and checks. The answer key and the last hint are kept by `deduce.teaching`, so these solve once."""

from dataclasses import replace

from deduce import catalogue
from deduce.core.puzzle import Puzzle
from deduce.core.wording import kind_of
from deduce.teaching import hints
from deduce.teaching.drill import drill, judge
from deduce.teaching.lessons import worked
from deduce.teaching.marking import scene_of
from deduce.web.asking import Answer, Question
from deduce.web.pictures import drawing, staged
from deduce.web.reasons import excerpt


def check(question: Question) -> Answer:
    if question.get("lesson", str, ""):
        return _told(question, _judged(question))
    return _told(question, hints.verdict(question.puzzle, progress=question.progress("Solving")))


def hint(question: Question) -> Answer:
    puzzle, level = question.puzzle, question.get("level", int)
    hints.check_level(level)
    if not (lesson := question.get("lesson", str, "")):
        found = hints.hint(puzzle, level, progress=question.progress("Looking"))
    elif (found := _judged(question)).status == "step":
        found = drill(catalogue.lesson_named(lesson), question.marked("posed"), puzzle, level)
    lead = hints.lead_of(found)
    answer = _told(question, found) | {"isHint": bool(lead)}
    if found.step and lead:
        answer["marks"] = found.marks
        # A request of the first release has no `pencil`, and takes a what-if as a page rather than in stages.
        if "pencil" not in question and any(step.cases for step in lead.told):
            answer |= excerpt(puzzle, "The what-if", [], worked(lead.told, scene_of(puzzle)))
    return answer


def _judged(question: Question) -> hints.Hint:
    """A lone pencil mark is never a mistake, but it counts if it is what the lesson's step leaves."""
    lesson, posed = catalogue.lesson_named(question.get("lesson", str)), question.marked("posed")
    if (puzzle := question.puzzle).pencil:
        found = judge(lesson, posed, _at_its_word(question, puzzle))
        if found.status == "finished":
            return found
    return judge(lesson, posed, puzzle)


def _at_its_word(question: Question, puzzle: Puzzle) -> Puzzle:
    layers, marks = question.setting.artist.layout.layers, dict(puzzle.marks)
    for at, noted in puzzle.pencil.items():
        layer = layers[kind_of(at)]
        if len(possible := marks.get(at, frozenset(layer.values.values()))) > 1:
            marks[at] = possible & noted.union(layer.named) or possible
    return replace(puzzle, marks=marks)


def _told(question: Question, found: hints.Hint) -> Answer:
    artist, puzzle = question.setting.artist, question.puzzle
    return {
        "status": found.status,
        "text": found.text,
        "mistakes": found.mistakes,
        "drawing": drawing(artist, puzzle, found.scene),
        "stages": staged(artist, puzzle, found.stages),
    }
