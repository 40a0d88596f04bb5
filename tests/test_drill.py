"""Hints on a practice position, which usually has many solutions."""

from dataclasses import replace

from deduce import catalogue
from deduce.formats.example import pose
from deduce.teaching.drill import drill
from deduce.teaching.hints import hint

LESSON = catalogue.lesson_named("forced-reach")
POSED = pose(LESSON.example)
STEP = drill(LESSON, POSED, POSED).step


def after(marks):
    return drill(LESSON, POSED, replace(POSED, marks={**POSED.marks, **marks}))


def test_the_hint_is_the_lessons_step():
    assert STEP.technique == "forced-reach"
    assert hint(POSED).status == "several-solutions"


def test_making_the_step_finishes_the_practice():
    assert after({at: frozenset(values) for at, values in STEP.conclusions}).status == "finished"


def test_the_opposite_mark_is_a_mistake():
    cell = STEP.conclusions[0].at
    assert after({cell: frozenset(["shaded"])}).mistakes == (cell,)
