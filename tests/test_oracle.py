"""The oracle against brute force, and against the rules' own checks."""

from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deduce import Puzzle, catalogue
from deduce.core.cnf import FALSE, TRUE, Cnf
from deduce.core.layer import bits
from deduce.engine.position import Position
from deduce.oracle.oracle import Oracle
from deduce.puzzles import library

SMALL = {name: puzzle for name, puzzle in library.examples().items() if puzzle.rows * puzzle.cols <= 81}


def obeys_rules(board, masks):
    position = Position(board, ())
    if any(not position.grid[var] & mask for var, mask in enumerate(masks)):
        return False
    position.mark(enumerate(masks))
    return position.breach() is None


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle("kurodoko", 3, 3),
        Puzzle("kurodoko", 1, 6),
        Puzzle("kurodoko", 3, 3, {"r1c1": "3"}),
        Puzzle("kurodoko", 3, 3, rules=("no-2x2-open",)),
        Puzzle("hitori", 2, 4, {"r1c1": "1", "r1c3": "1", "r2c3": "1"}),
        Puzzle("slitherlink", 1, 3),
        Puzzle("slitherlink", 1, 3, {"r1c2": "2"}),
    ],
)
def test_clauses_and_checks_accept_the_same_grids(puzzle):
    board = catalogue.board_of(puzzle)
    verdicts = set()
    with Oracle(board) as oracle:
        for masks in product((1, 2), repeat=len(board.names)):
            verdicts.add(valid := obeys_rules(board, masks))
            assert (oracle.solve(marks=enumerate(masks)) is not None) == valid
    assert verdicts == {True, False}


@pytest.mark.parametrize("name", SMALL)
def test_each_example_has_one_solution_however_much_is_known_beforehand(name):
    board, random = catalogue.board_of(SMALL[name]), Random(0)
    with Oracle(board) as oracle:
        (solution,) = oracle.solutions()
    assert obeys_rules(board, solution)
    for share in (0.2, 0.6, 1):
        masks = [mask if random.random() < share else -1 for mask in solution]
        with Oracle(board, masks) as oracle:
            assert len(oracle.solutions()) == 1
        var = random.choice([var for var, layer in enumerate(board.layers) if not layer.derived])
        masks[var] = 1 << next(bits(board.layers[var].every & ~solution[var]))
        with Oracle(board, masks) as oracle:
            assert oracle.solutions() == []


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.booleans(), min_size=9, max_size=9), st.lists(st.sampled_from([TRUE, FALSE])), st.integers(0, 10))
def test_exactly_counts_literals_and_constants(values, constants, count):
    from pysat.solvers import Solver

    cnf = Cnf(catalogue.board_of(Puzzle("kurodoko", 3, 3)))
    literals = [cnf.has(cell, 1) for cell in range(9)]
    cnf.exactly([*constants, *literals], count)
    with Solver(name="glucose3", bootstrap_with=cnf.clauses) as solver:
        holds = solver.solve([literal if value else -literal for literal, value in zip(literals, values, strict=True)])
    assert holds == (sum(values) + constants.count(TRUE) == count)
