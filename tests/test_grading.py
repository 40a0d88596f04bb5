"""Grades, and their reports."""

from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import deduce
from deduce import catalogue
from deduce.grading import scale
from deduce.grading.grade import Grade, Moment
from deduce.grading.report import chart, report, verdict
from deduce.grading.rounds import Round
from deduce.puzzles import library
from deduce.puzzles.orientation import turns

EXAMPLES = library.examples()
SMALL = [name for name, puzzle in EXAMPLES.items() if puzzle.rows * puzzle.cols <= 100]
WHAT_IFS = "https://puzz.link/p?kurodoko/9/9/hak4hdqdlbl4j86xdnck9i"


def figures(graded):
    return replace(graded, bottlenecks=(), profile=())


@pytest.mark.parametrize("name", SMALL)
def test_turning_or_mirroring_changes_no_figure(name):
    puzzle = EXAMPLES[name]
    copies = [turn.puzzle(puzzle) for turn in turns(puzzle)]
    count = 4 if name == "thermo-sudoku-sample" else 8  # Its boxes are wider than they are high.
    assert len(copies) == count
    assert [turn.back().puzzle(copy) for turn, copy in zip(turns(puzzle), copies, strict=True)] == [copies[0]] * count
    first = figures(deduce.grade(puzzle))
    assert first.status == "solved"
    # Between them these flip each way and transpose.
    assert [figures(deduce.grade(copy)) for copy in (copies[3], copies[count // 2])] == [first] * 2


def test_a_bottleneck_turns_with_the_puzzle():
    puzzle = deduce.load(WHAT_IFS)
    turn = turns(puzzle)[5]
    places = [moment.near for moment in deduce.grade(puzzle).bottlenecks]
    assert places
    assert [moment.near for moment in deduce.grade(turn.puzzle(puzzle)).bottlenecks] == list(map(turn.name, places))


def test_boxes_that_are_not_square_cannot_be_transposed():
    assert [turn.transpose for turn in turns(deduce.Puzzle("sudoku", 6, 6))] == [False] * 4


def test_the_graded_examples_come_in_order():
    scores = [deduce.grade(EXAMPLES[f"echolocation-{name}"]).score for name in ("easy", "medium", "hard")]
    assert scores == sorted(set(scores))


def test_only_rated_genres_are_calibrated():
    names = ("echolocation-sample", "sudoku-sample", "hitori-sample", "country-sample", "echolocation-no-2x2")
    assert [deduce.grade(EXAMPLES[name]).calibrated for name in names] == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("rows", "status"), [(". . .\n. . .\n. . .", "ambiguous"), ("5 . .\n. . .\n2 . 5", "contradiction")]
)
def test_a_faulty_puzzle_has_no_grade(rows, status):
    puzzle = deduce.load(rows, "kurodoko")
    graded = deduce.grade(puzzle)
    assert (graded.status, graded.score, graded.level, chart(puzzle)) == (status, None, None, None)
    assert "no grade" in report(graded)


def test_the_budget_ends_a_grading():
    assert deduce.grade(EXAMPLES["masyu-sample"], budget=10).status == "budget"


def test_a_finished_grid_is_level_1():
    graded = deduce.grade(deduce.load("1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1", "sudoku"))
    assert (graded.level, graded.effort) == (1, 0)
    assert report(graded).startswith("Level 1 of 5")


def rounds(count, tier, moves, chain=0):
    return [Round(tier, Counter(any=moves), (0, 0), count - done, chain) for done in range(count)]


@pytest.mark.parametrize("genre", ["kurodoko", "slitherlink", "masyu", "hitori"])
def test_size_alone_does_not_decide_the_level(genre):
    def level(path, cells):
        return scale.level(
            scale.score(scale.measure(path, cells), catalogue.genre_named(genre).weights or scale.BORROWED)
        )

    assert level(rounds(20, tier=1, moves=40), cells=900) <= 2
    assert level(rounds(30, tier=1, moves=2) + rounds(8, tier=5, moves=1, chain=15), cells=36) >= 4


def test_the_verdict_tells_hard_steps_from_a_narrow_path():
    def graded(*tiers):
        profile = tuple(Moment(at / len(tiers), tier, 1, 4 ** (tier - 1), "", "") for at, tier in enumerate(tiers))
        return Grade("solved", 4.8, 5, max(tiers), sum(moment.effort for moment in profile), 1, True, profile=profile)

    assert "No step is above tier 3. The difficulty is in a long, narrow path" in verdict(graded(*[3] * 50))
    assert "The difficulty is in hard steps: 2 rounds" in verdict(graded(1, 4, 2, 4, 1))


def test_the_report_and_the_chart_show_the_profile():
    puzzle = deduce.load(WHAT_IFS)
    graded = deduce.grade(puzzle)
    text = report(graded)
    assert all(part in text for part in (f"tier {graded.hardest} │", graded.bottlenecks[0].near, "Satisfied clue"))
    figure = chart(puzzle)
    bars = "".join(path.get("d") for path in ElementTree.fromstring(figure.svg).findall("{*}path[@fill]"))
    assert (bars.count("126h5"), f"v-{22 * graded.hardest}h" in bars) == (60, True)
    assert figure.caption == verdict(graded)
