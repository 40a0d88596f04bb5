"""The lookahead facility, its labels, and where lookaheads come in a solve."""

import re
from dataclasses import replace
from functools import partial

import pytest

import deduce
from deduce import catalogue
from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.lookahead import Stroke, look_ahead, whichever
from deduce.core.phrase import Argument, Phrase
from deduce.core.technique import Example
from deduce.engine.position import Move
from deduce.engine.reading_order import next_move
from deduce.engine.solver import Solver
from deduce.formats.example import pose
from deduce.formats.marks import as_masks
from deduce.narration.figures import tried
from deduce.puzzles import library
from deduce.rules.shading.cells import OPEN, SHADED
from deduce.solving.auditing import example_step, steps_at
from deduce.teaching.marking import scene_of

TECHNIQUES = catalogue.techniques()


def board_of(genre, rows, marks=""):
    puzzle = pose(Example(genre, rows, finds="", marks=marks))
    board = catalogue.board_of(puzzle)
    return board, as_masks(board, puzzle.marks)


@pytest.fixture
def grid():
    """A 2 in the corner, with r1c3 open."""
    grid = Grid(board_of("kurodoko", "2 . . . / . . . . / . . . . / . . . .")[0])
    grid.narrow(2, OPEN)
    grid.changes.clear()
    return grid


def stroke(cell, mask, because="", premises=()):
    return Stroke([(cell, mask)], lambda _: Reason(because, premises=premises))


def test_a_failure_keeps_only_what_the_breach_rests_on_and_leaves_the_grid_alone(grid):
    before = list(grid.masks)
    way = [
        stroke(5, SHADED),
        stroke(9, OPEN, "r3c2 would be open", [(5, SHADED)]),
        stroke(1, OPEN, "r1c2 would be open", [(5, SHADED)]),
    ]
    failure = look_ahead(grid, lambda: way).failure()
    assert Phrase.of(failure.told).said() == "r1c2 would be open, and the 2 in r1c1 would see at least 3 cells"
    assert failure.premises == [(2, OPEN)]
    assert failure.reason("it fails").looks_ahead
    assert grid.masks == before


def test_a_mark_that_breaks_a_clue_by_itself_is_no_lookahead(grid):
    assert not look_ahead(grid, lambda: [stroke(1, OPEN)]).failure().reason("it fails").looks_ahead


def test_whichever_marks_what_the_surviving_ways_share(grid):
    ways = {
        "right": lambda: [Stroke([(1, OPEN), (4, SHADED)])],
        "down": lambda: [Stroke([(1, SHADED), (4, OPEN)])],
    }
    [(marks, why)] = whichever(grid, partial(Reason, "the 2 looks one way"), "it looked", ways)
    assert marks == [(1, SHADED), (4, OPEN)]
    assert Phrase.of(why().because).said() == (
        "the 2 looks one way. If it looked right, the 2 in r1c1 would see at least 3 cells. That leaves down"
    )


@pytest.mark.parametrize(
    ("name", "looks_ahead"),
    [
        *((name, True) for name in ("clashing-clues", "sealing-caps", "follow-through", "ways-round", "twin-wall")),
        *((name, False) for name in ("overreach", "diagonal-rule", "early-closing", "few-routes", "xy-wing")),
    ],
)
def test_labels(name, looks_ahead):
    assert example_step(TECHNIQUES[name]).lookahead is looks_ahead


def test_a_direct_step_of_any_tier_comes_before_a_lookahead():
    def offering(name, tier, cell, looks_ahead):
        def find(grid, _):
            yield Deduction([(cell, OPEN)], lambda: Reason(Argument("it is so", lookahead=looks_ahead)))

        return replace(TECHNIQUES["combinations"], name=name, tier=tier, find=find)

    board, _ = board_of("kurodoko", "4 . . . / . . . . / . . . . / . . . .")
    solver = Solver(board, [offering("ahead", 1, 1, True), offering("direct", 4, 15, False)], what_ifs=False)
    assert [step.technique for step in solver.solve()[1]] == ["direct", "ahead"]


def test_a_harder_form_keeps_its_name_and_goes_up_a_tier():
    board, marks = board_of(
        "masyu",
        ". . . . . . / . . . . . . / . . . . . . / . . . . W . / . . W W . . / . . . . . .",
        "line: r4c3-r4c4; cross: r5c5-r6c5",
    )
    steps = steps_at(board, marks, TECHNIQUES["follow-through"])
    assert [step.tier for step in steps if ("r4c4-r4c5", ("cross",)) in step.conclusions] == [4]


def test_a_trivial_step_beside_an_earlier_one_comes_before_the_thread_goes_on():
    board, marks = board_of("kurodoko", "2 . . . . . . 2 / . . . . . . . . / . . . . . . . .", "open: r1c2 r1c7")
    solver = Solver(board, [TECHNIQUES["satisfied-clue"]], marks=marks)
    next_move(solver.position, (0, 0))
    assert next_move(solver.position, (0, 7)).why().clues == ("r1c1",)


def test_a_clash_over_a_removal_is_said_with_cannot():
    board, marks = board_of("sudoku", ". . . . / . . . . / . . . . / . . . .", "4: r1c1")
    move = Move(TECHNIQUES["x-wing"], [], partial(Reason, "it is so"), (0, ~(1 << 4)))
    tracer = Solver(board, [], marks=marks).tracer
    assert tracer.write(move, supposed=True).step.text == "It is so, so r1c1 could not be 4, but it is already 4."


@pytest.mark.parametrize("name", ["echolocation-hard", "masyu-sample", "slitherlink-sample", "country-sample"])
def test_no_markup_reaches_the_reader(name):
    trace = deduce.explain(library.examples()[name])
    told = [trace.worked["text"], *(text for step in trace.steps for text in (step.text, step.gist.said()))]
    assert not re.search(r"[][|¦⟨⟩]", " ".join(told))


def test_a_lookahead_that_refutes_a_mark_is_pictured_with_that_mark_supposed():
    examples = {name: (scene_of(pose(each.example)), example_step(each)) for name, each in TECHNIQUES.items()}
    unsupposed = {name for name, (scene, step) in examples.items() if step.lookahead and not tried(scene, step)}
    marking_what_ways_share = {"either-cell", "either-direction", "spoiling-pattern", "ways-round", "ways-to-finish"}
    assert unsupposed == marking_what_ways_share
