"""A genre's course, a part at a time."""

from dataclasses import replace

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.technique import Lesson
from deduce.core.wording import Vocabulary
from deduce.narration.html import html
from deduce.narration.walkthrough import Section, Walkthrough
from deduce.puzzles import library
from deduce.teaching import practice as practising
from deduce.teaching.course import course_of, genre_called, puzzles_of, rules_of
from deduce.teaching.lessons import example_of, paragraphs
from deduce.teaching.marking import scene_of
from deduce.web.asking import Answer, Question, setting
from deduce.web.opening import about, opened, title_of
from deduce.web.pictures import staged


def outline(name: str) -> Answer:
    (genre, lessons), puzzles = course_of(name), puzzles_of(name)
    specimen = next(iter(puzzles.values()), None)
    adapted = Vocabulary.of(scene_of(specimen).puzzle).adapted if specimen else str
    parts = [
        ("rules", "rules", "The rules", "What to do, shown on a finished grid."),
        *(("lesson", lesson.name, lesson.title, adapted(lesson.summary)) for lesson in lessons),
        *(("puzzle", file, title_of(puzzle), about(puzzle)) for file, puzzle in puzzles.items()),
    ]
    return {
        "title": genre.title,
        "parts": [dict(zip(("kind", "name", "title", "about"), part, strict=True)) for part in parts],
        "others": {each.name: each.title for each in library.lessons_of(genre.name) if each not in lessons},
    }


def course(question: Question) -> Answer:
    question.progress("Putting the course in order")
    return outline(question.get("genre", str))


def rules(question: Question) -> Answer:
    genre = genre_called(question.get("genre", str))
    told = Walkthrough(genre.title, "", Section("The rules", tuple(rules_of(genre))), (), ())
    return {"page": html(told), "file": f"{genre.name}-rules.html"}


def worked(question: Question) -> Answer:
    """A lesson's example: the grid as it stands, and then the step."""
    lesson = catalogue.lesson_named(question.get("name", str))
    question.progress("Finding an example")
    example = example_of(lesson, question.get("genre", str, "") or None)
    answer = opened(replace(example.puzzle, title=lesson.title))
    stages = staged(setting(answer["puzzle"]).artist, example.puzzle, example.stages)
    return answer | {"marks": {}, "example": _about(lesson, example) | {"stages": stages}}


def practice(question: Question) -> Answer:
    """A position whose key has not been `seen`, if there is one."""
    lesson, number = catalogue.lesson_named(question.get("name", str)), question.get("number", int)
    genre, seen = question.get("genre", str, "") or None, [*map(str, question.get("seen", list, []))]
    question.progress("Finding a position")
    if genre:
        seen.append(example_of(lesson, genre).key)
    if not (found := practising.practice(lesson, seed=number, count=1, genre=genre, seen=seen)):
        raise InputError(f"there is no practice position for {lesson.title}")
    answer = opened(found[0].puzzle)
    posed = {"number": number, "marks": answer["marks"], "task": found[0].task, "key": found[0].key}
    return answer | {"lesson": _about(lesson, found[0]) | posed}


def _about(lesson: Lesson, position: practising.Practice) -> Answer:
    return {"name": lesson.name, "title": lesson.title, "paragraphs": paragraphs(lesson, scene_of(position.puzzle))}
