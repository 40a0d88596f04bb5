"""Every technique: its lesson, its example and the audit."""

import os
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deduce import catalogue
from deduce.core.deduction import Deduction
from deduce.formats.example import pose
from deduce.formats.marks import as_masks
from deduce.oracle.audit import audit_step
from deduce.oracle.oracle import Oracle
from deduce.solving.auditing import Trial, example_step

POSITIONS = int(os.environ.get("DEDUCE_AUDIT_POSITIONS", "25"))

each_technique = pytest.mark.parametrize("technique", catalogue.techniques().values(), ids=catalogue.techniques())


def test_every_name_and_title_can_be_looked_up():
    for lesson in catalogue.lessons().values():
        assert catalogue.lesson_named(lesson.name) is lesson
        assert catalogue.lesson_named(lesson.title.upper()) is lesson


@pytest.mark.parametrize("line", (Path(__file__).parent / "released_techniques.txt").read_text("utf-8").splitlines())
def test_a_released_name_and_its_title_still_find_one_lesson(line):
    name, _, title = line.partition("\t")
    assert catalogue.lesson_named(name) is catalogue.lesson_named(title or name)


@each_technique
def test_lesson_has_a_summary_and_a_body(technique):
    summary, _, body = technique.text.partition("\n\n")
    assert summary.endswith(".")
    assert len(body.split()) >= 10


@each_technique
def test_example_is_a_possible_position_and_its_step_is_a_proof(technique):
    puzzle = pose(technique.example)
    board = catalogue.board_of(puzzle)
    step = example_step(technique)
    with Oracle(board) as oracle:
        assert oracle.solve(marks=as_masks(board, puzzle.marks))
        assert audit_step(oracle, step) is None
    assert not any(word in step.text for word in ("[", "|", "¦", "propagat", "domain", "variable"))


@each_technique
@settings(max_examples=POSITIONS, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 2**32))
def test_audit(technique, seed):
    trial = Trial(technique, Random(seed))
    assert [(fault.problem, fault.step, trial.puzzle) for fault in trial.faults] == []


def test_audit_catches_a_dropped_premise():
    sound = catalogue.techniques()["forced-reach"]

    def careless(grid, clue):
        for marks, why in sound.find(grid, clue):
            yield Deduction(marks, lambda why=why: why()._replace(premises=list(why().premises)[1:]))

    faults = [fault for seed in range(60) for fault in Trial(replace(sound, find=careless), Random(seed)).faults]
    assert faults
    assert all(fault.counterexample for fault in faults)
