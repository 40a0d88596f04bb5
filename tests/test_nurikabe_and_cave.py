"""The two genres as a user meets them, their lookaheads' sentences, and the oracle on a large island."""

from itertools import product

import pytest

from deduce import catalogue, explain, load
from deduce.core.technique import Example
from deduce.engine.agenda import members
from deduce.engine.efforts import EXHAUST
from deduce.engine.position import Position
from deduce.formats.assembly import cells_of
from deduce.formats.example import pose
from deduce.formats.writing import to_link, to_penpa, to_pzprv3
from deduce.oracle.oracle import Oracle
from deduce.rules.areas import sizes
from deduce.solving.auditing import example_step
from deduce.solving.explaining import answer_of


@pytest.mark.parametrize(
    ("link", "file", "cells"),
    [
        ("nurikabe/3/2/2i.g", "pzprv3/nurikabe/2/3/2 # +/. - .", "2 . . . ? ."),
        ("cave/3/2/2j3", "pzprv3/bag/2/3/2 . ./. . 3/. # +/. . .", "2 . . . . 3"),
    ],
)
def test_every_format_holds_the_same_puzzle(link, file, cells):
    puzzle = load(file)
    assert (" ".join(cells_of(puzzle)), load(link), load(to_penpa(puzzle))) == (cells, puzzle, puzzle)
    assert to_link(puzzle).endswith(f"?{link}")
    assert load(to_pzprv3(puzzle)).marks == puzzle.marks == {"r1c2": {"shaded"}, "r1c3": {"open"}}


@pytest.mark.parametrize(
    ("name", "grid", "shaded"),
    [("Islands in the Stream", "? . 1\\n. . .\\n1 . 1", "r1c2 r2c1 r2c2 r2c3 r3c2"), ("Corral", "3 .\\n2 .", "r2c2")],
)
def test_another_name_is_solved_to_its_shaded_cells(name, grid, shaded):
    assert explain(load(f'genre = "{name}"\ngrid = "{grid}"')).solution == {"shaded": shaded.split()}


@pytest.mark.parametrize(
    ("name", "lookahead", "words"),
    [
        ("shoreline", True, "r1c5 and r2c4 would be water to keep the island of the 2 in r2c5 to its size"),
        ("chase", True, "would have to run through r3c1 and r3c2, driving the island at r4c2 through r4c3"),
        ("cornered-area", True, "would have to take r2c1 or r3c2. Each way, r4c2 and r5c1 would be water"),
        ("cells-spoken-for", False, "from being a pool, which leaves it too few cells to get to r1c5"),
        ("crowded-out", True, "keep two clues apart, and the island of the 7 in r1c4 would have room for only 6 cells"),
        ("land-bridge", False, "cannot get to r3c1 or r4c1 without closing a wall that cuts r2c1 off from r5c1"),
        ("walling-in", True, "walls in r1c3 and r2c4, and the 2x2 block from r1c3 to r2c4 would be a checkerboard"),
        ("looking-elsewhere", True, "the 6 in r4c2 would have to see r3c2 and r4c3"),
    ],
)
def test_a_step_tells_the_marks_that_it_draws(name, lookahead, words):
    step = example_step(catalogue.techniques()[name])
    assert step.lookahead is lookahead
    assert words in step.text


def test_the_dearest_lookahead_is_never_tried_inside_a_what_if():
    techniques = catalogue.techniques()
    agenda = Position(catalogue.board_of(pose(techniques["crowded-out"].example)), techniques.values()).agenda
    tried = {agenda.techniques[task].name for stage in EXHAUST.stages(agenda) for task in members(stage)}
    assert {technique.name for technique in agenda.techniques} - tried == {"crowded-out"}


@pytest.mark.parametrize("spelled_out", [0, 99])
@pytest.mark.parametrize("grid", ["5 . . . / . . . . / . . . ?", ". . . . / 4 . . . / . . 2 ."])
def test_cuts_hold_an_island_together_as_routes_do(monkeypatch, spelled_out, grid):
    monkeypatch.setattr(sizes, "SPELLED_OUT", spelled_out)
    board = catalogue.board_of(pose(Example("nurikabe", grid)))
    solutions = 0
    with Oracle(board) as oracle:
        for masks in product(*([2] if name in board.puzzle.clues else [1, 2] for name in board.names)):
            holds = all(rule.holds(answer_of(board, masks)) for rule in board.rules)
            assert bool(oracle.solve(marks=enumerate(masks))) == holds
            solutions += holds
    assert solutions
