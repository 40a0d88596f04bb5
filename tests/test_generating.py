"""The generator."""

import os
import subprocess
import sys
from random import Random

import pytest

import deduce
from deduce import Puzzle, catalogue
from deduce.puzzles.layouts import opposites
from deduce.setting import generating
from deduce.setting.generating import Request, Unmet, generate

BLANKS = [Puzzle("kurodoko", 5, 6), Puzzle("slitherlink", 5, 4), Puzzle("masyu", 6, 6), Puzzle("sudoku", 6, 6)]


@pytest.mark.parametrize("blank", BLANKS, ids=lambda blank: blank.genre)
def test_a_symmetric_puzzle_has_one_solution(blank):
    puzzle = generate(Request(blank, symmetric=True), Random(1))
    assert (puzzle.rows, puzzle.cols, deduce.check(puzzle).status) == (blank.rows, blank.cols, "unique")
    assert {opposites(puzzle)[name] for name in puzzle.clues} == set(puzzle.clues)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_level_is_the_grader_s(level):
    assert deduce.grade(generate(Request(Puzzle("kurodoko", 6, 6), level), Random(1))).level == level


def test_a_needed_technique_is_in_the_walkthrough():
    lesson = catalogue.lesson_named("diagonal-rule")
    puzzle = generate(Request(Puzzle("kurodoko", 6, 6), needs=lesson), Random(1))
    assert lesson.name in [step.technique for step in deduce.explain(puzzle).steps]
    assert deduce.grade(puzzle).hardest == lesson.tier


def test_a_seed_gives_the_same_puzzles_in_any_process():
    command = [
        sys.executable,
        "-m",
        "deduce",
        "generate",
        "echolocation",
        "--size",
        "6x5",
        "--count",
        "2",
        "--seed",
        "3",
    ]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}, text=True) for seed in "12"
    )
    assert first == second
    assert [(deduce.load(link).cols, deduce.load(link).rows) for link in set(first.split())] == [(6, 5)] * 2


def test_a_request_that_cannot_be_met_says_so(monkeypatch):
    monkeypatch.setattr(generating, "CELLS_TRIED", 100)
    with pytest.raises(Unmet, match="found no 4x4 Sudoku at level 5 in 6 tries"):
        generate(Request(Puzzle("sudoku", 4, 4), 5), Random(1))


@pytest.mark.parametrize(
    ("blank", "level", "needs", "message"),
    [
        (Puzzle("masyu", 300, 9), None, None, "4 to 20 cells a side"),
        (Puzzle("sudoku", 7, 7), None, None, "a Sudoku is 4x4"),
        (Puzzle("masyu", 9, 9), 6, None, "1 to 5"),
        (Puzzle("masyu", 9, 9), None, "x-wing", "not a technique of masyu"),
        (Puzzle("masyu", 9, 9), None, "broken-rule", "never a step"),
    ],
)
def test_a_senseless_request_is_refused(blank, level, needs, message):
    with pytest.raises(deduce.InputError, match=message):
        generate(Request(blank, level, needs and catalogue.lesson_named(needs)), Random(1))
