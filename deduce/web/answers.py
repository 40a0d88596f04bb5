"""What the tutor answers. Text is plain; `svg`, `drawing` and `page` are markup in which all text is escaped."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.wording import place_in
from deduce.drawing.scene import Scene, opening
from deduce.drawing.svg import inked
from deduce.editing.editor import edit
from deduce.editing.publishing import walkthrough
from deduce.formats.loading import load
from deduce.formats.toml_file import to_toml
from deduce.grading.report import chart
from deduce.narration.html import html
from deduce.narration.walkthrough import Ground, Passage, Section, Walkthrough, plain
from deduce.puzzles import library
from deduce.solving.explaining import explain
from deduce.teaching import hints
from deduce.teaching.drill import drill
from deduce.teaching.lessons import paragraphs, worked
from deduce.teaching.marking import scene_of
from deduce.teaching.practice import practice
from deduce.teaching.syllabus import syllabus
from deduce.teaching.why import marks_of, why
from deduce.web.asking import Question, setting

Answer = dict[str, Any]


def shelf() -> Answer:
    """What there is to choose from."""
    return {
        "genres": {genre.name: genre.title for genre in catalogue.genres().values()},
        "examples": [
            {"name": name, "title": _title(puzzle), "about": _about(puzzle)}
            for name, puzzle in library.examples().items()
        ],
        "lessons": {
            family: [{"name": lesson.name, "title": lesson.title} for lesson in lessons]
            for family, lessons in syllabus()
        },
    }


def opened(puzzle: Puzzle) -> Answer:
    """All that the page needs to play a puzzle."""
    text = to_toml(replace(puzzle, marks={}))
    artist, scene = setting(text).artist, scene_of(puzzle)
    picture = scene.puzzle
    settled = [name for name, values in picture["givens"].items() if len(values) == 1]
    fixed = {*settled, *(name for name in picture["clues"] if artist.layout.is_given_digit(name))}
    return {
        "puzzle": text,
        "title": _title(puzzle),
        "about": _about(puzzle),
        "picture": picture,
        "fixed": sorted(fixed),
        "marks": {name: scene.marks[name] for name in sorted((puzzle.marks.keys() & scene.marks.keys()) - fixed)},
        "spots": artist.layout.spots(),
        "svg": artist.figure(opening(picture), f"{_about(puzzle)}."),
    }


def _open(question: Question) -> Answer:
    return opened(load(question.get("text", str), question.get("genre", str, "") or None))


def _example(question: Question) -> Answer:
    if not (puzzle := library.examples().get(question.get("name", str))):
        raise InputError("there is no such example")
    return opened(puzzle)


def _practice(question: Question) -> Answer:
    lesson, number = catalogue.lesson_named(question.get("name", str)), question.get("number", int)
    if not (found := practice(lesson, seed=number, count=1)):
        raise InputError(f"there is no practice position for {lesson.title}")
    answer = opened(found[0].puzzle)
    about = {"name": lesson.name, "title": lesson.title, "paragraphs": paragraphs(lesson), "number": number}
    return answer | {"lesson": about | {"marks": answer["marks"]}}


def _draw(question: Question) -> Answer:
    start = opening(question.setting.artist.layout.puzzle)
    # The page lists a lone pencil mark twice, and a digit that is written in once.
    marks, listed = question.puzzle.marks, question.get("marks", dict)
    written = {name: tuple(value for value in listed.get(name, ()) if value in marks[name]) for name in marks}
    return {"drawing": _drawing(question, replace(start, marks={**start.marks, **written}))}


def _save(question: Question) -> Answer:
    return {"text": to_toml(question.puzzle), "file": _file(question.puzzle, "progress.toml")}


def _check(question: Question) -> Answer:
    found = _hint_at(question, hints.WHERE)
    if found.status == "step":
        found = replace(found, text="No mistakes so far.", scene=scene_of(question.puzzle))
    return _told(question, found)


def _hint(question: Question) -> Answer:
    puzzle = question.puzzle
    found = _hint_at(question, question.get("level", int))
    answer = _told(question, found)
    if found.step and (lead := hints.lead_of(found)):
        answer["marks"] = {name: found.scene.marks[name] for name in sorted(found.scene.new)}
        if any(step.cases for step in lead.told):
            answer |= _excerpt(puzzle, "The what-if", [], worked(lead.told, scene_of(puzzle)))
    return answer


def _why(question: Question) -> Answer:
    """The page has the whole chain, and opens at its end: on the answer, with the premises to open."""
    puzzle = question.puzzle
    trace = edit(puzzle, explain(puzzle))
    asked, *around = marks_of(trace.puzzle, question.get("cell", str))
    answer, chain, _ = why(trace, asked, whole=True)
    if not chain:
        return {"text": plain(answer.prose)}
    if around or not any(asked in part.settles for passage in chain for part in passage.parts or [passage]):
        chain = _ending_in(chain, asked, answer.prose[0].text, [asked, *around])
    title = f"Why the loop at {place_in(asked)}" if around else f"Why {asked}"
    return _excerpt(puzzle, title, [answer], chain, asked)


def _ending_in(chain: Sequence[Passage], asked: str, says: str, places: Sequence[str]) -> tuple[Passage, ...]:
    """An answer that no one sentence gives goes to the last, and the other marks in it join that one's premises."""
    *others, last = (part for passage in chain for part in passage.parts or [passage])
    rest = [
        Ground(part.settles[at].partition(": ")[0], part.steps[0])
        for part in others
        for at in places
        if at in part.settles
    ]
    last = replace(last, settles={**last.settles, asked: says}, grounds=tuple(dict.fromkeys([*rest, *last.grounds])))
    return (*chain[:-1], replace(chain[-1], parts=(*chain[-1].parts[:-1], last)) if chain[-1].parts else last)


def _walkthrough(question: Question) -> Answer:
    puzzle = question.puzzle
    trace = explain(puzzle)
    page = html(walkthrough(puzzle, trace), chart(puzzle) if trace.solution else None)
    return {"page": page, "file": _file(puzzle, "walkthrough.html")}


QUICK = {"open": _open, "example": _example, "draw": _draw, "save": _save}
SLOW = {"practice": _practice, "check": _check, "hint": _hint, "why": _why, "walkthrough": _walkthrough}
"""These solve, which can take minutes."""


def _hint_at(question: Question, level: int) -> hints.Hint:
    hints.check_level(level)
    found = _whole_hint(question.without("level"))
    lead = hints.lead_of(found)
    return hints.staged(lead, scene_of(question.puzzle), level) if lead else found


@lru_cache(maxsize=1)
def _whole_hint(body: bytes) -> hints.Hint:
    """Kept, so that Check and the four levels of a hint cost one search between them."""
    question = Question(body)
    if name := question.get("lesson", str, ""):
        return drill(catalogue.lesson_named(name), question.marked("posed"), question.puzzle)
    return hints.hint(question.puzzle)


def _told(question: Question, found: hints.Hint) -> Answer:
    drawing = _drawing(question, found.scene)
    return {"status": found.status, "text": found.text, "mistakes": found.mistakes, "drawing": drawing}


def _drawing(question: Question, scene: Scene) -> str:
    return inked(question.setting.artist.parts(scene))


def _excerpt(
    puzzle: Puzzle, title: str, preface: Sequence[Passage], steps: Sequence[Passage], asked: str = ""
) -> Answer:
    """A few steps, as a page to step through."""
    told = Walkthrough(title, _about(puzzle), Section("", tuple(preface)), (Section("", tuple(steps)),), ())
    return {"page": html(told, asked=asked), "file": _file(puzzle, f"{title}.html")}


def _title(puzzle: Puzzle) -> str:
    return puzzle.title or catalogue.genre_of(puzzle).title


def _about(puzzle: Puzzle) -> str:
    author = f", by {puzzle.author}" if puzzle.author else ""
    return f"{catalogue.genre_of(puzzle).title}, {puzzle.cols}x{puzzle.rows}{author}"


def _file(puzzle: Puzzle, ending: str) -> str:
    return re.sub(r"[^\w.]+", "-", f"{_title(puzzle)[:40]} {ending}".lower()).strip("-.")
