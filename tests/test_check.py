"""`check`, against a count of solutions that shares no code with it."""

import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import deduce
from deduce import catalogue
from deduce.core.lattice import cell_name
from deduce.oracle.oracle import Oracle
from deduce.puzzles import library

ROWS, COLS = 3, 4
CELLS = set(product(range(ROWS), range(COLS)))
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def is_legal(shaded):
    if any((row + down, col + right) in shaded for row, col in shaded for down, right in STEPS):
        return False
    reached = [min(CELLS - shaded)]
    for row, col in reached:
        reached += {(row + down, col + right) for down, right in STEPS} & CELLS - shaded - {*reached}
    return len(reached) + len(shaded) == len(CELLS)


def seen_from(cell, shaded):
    seen = 1
    for down, right in STEPS:
        row, col = cell
        while (row + down, col + right) in CELLS - shaded:
            row, col, seen = row + down, col + right, seen + 1
    return seen


SUBSETS = ({cell for bit, cell in enumerate(sorted(CELLS)) if n >> bit & 1} for n in range(2 ** len(CELLS)))
SHADINGS = list(filter(is_legal, SUBSETS))


def solutions(clues, heard):
    return [
        shaded
        for shaded in SHADINGS
        if shaded.isdisjoint(clues)
        and all(seen_from(at, shaded) == clues[at] for at in clues if cell_name(*at) in heard)
    ]


def test_kurodoko_agrees_with_brute_force():
    random, statuses = Random(0), set()
    for _ in range(120):
        answer = random.choice(SHADINGS)
        places = random.sample(sorted(CELLS - answer), random.randint(1, 5))
        clues = {at: seen_from(at, answer) if random.random() < 0.85 else random.randint(2, 6) for at in places}
        names = {cell_name(*at): str(number) for at, number in clues.items()}
        found, every = deduce.check(deduce.Puzzle("kurodoko", ROWS, COLS, names)), solutions(clues, names)
        statuses.add(found.status)
        assert found.status == ("none", "unique", "multiple")[min(len(every), 2)]
        if found.status == "none":
            assert not solutions(clues, found.conflict)
            assert all(solutions(clues, {*found.conflict} - {clue}) for clue in found.conflict)
        elif found.status == "unique":
            assert {*found.redundant} == {name for name in names if len(solutions(clues, names.keys() - {name})) == 1}
        else:
            assert {*found.differ} in [
                {cell_name(*at) for at in one ^ other} for one in every for other in every if one != other
            ]
    assert len(statuses) == 3


def count(puzzle, silenced):
    """From a board that never had these clues' rules, with an oracle of its own."""
    board = catalogue.board_of(puzzle)
    board.silence(frozenset(silenced))
    with Oracle(board) as oracle:
        return len(oracle.solutions())


@pytest.mark.parametrize(
    "name",
    [
        "slitherlink-either-way",
        "masyu-sample",
        "country-sample",
        "hitori-sample",
        "sudoku-sample",
        "diamonds-5x5",
        "echolocation-loop",
    ],
)
def test_redundant_clues_in_every_genre(name):
    puzzle = library.examples()[name]
    found, clues = deduce.check(puzzle), catalogue.board_of(puzzle).clue_names()
    assert found.status == "unique"
    assert all((clue in found.redundant) == (count(puzzle, [clue]) == 1) for clue in clues[::4])


@pytest.mark.parametrize(
    ("name", "tokens"),
    [
        ("slitherlink-either-way", "012"),
        ("masyu-sample", "WB"),
        ("country-sample", "1234"),
        ("sudoku-sample", "123"),
        ("diamonds-5x5", ["o", "d", "s"]),
    ],
)
def test_a_conflict_is_minimal_in_every_genre(name, tokens):
    sound = library.examples()[name]
    drafts = (
        replace(sound, clues={**sound.clues, at: token}) for at in sound.clues if at[1].isdigit() for token in tokens
    )
    draft = next(draft for draft in drafts if not count(draft, ()))
    conflict = deduce.check(draft).conflict
    others = draft.clues.keys() - conflict
    assert not count(draft, others)
    assert all(count(draft, {*others, clue}) for clue in conflict)


@pytest.mark.parametrize("genre", ["kurodoko", "slitherlink", "masyu", "sudoku"])
def test_an_empty_grid_has_many_solutions(genre):
    found = deduce.check(deduce.Puzzle(genre, 9, 9))
    assert found.status == "multiple"
    assert found.scene.wrong == {*found.differ} != set()


def test_the_command(run):
    result = run("check", "kurodoko/4/4/22t", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["conflict"]) == (1, ["r1c1", "r1c2"])
    assert "The 2 in r1c1 and the 2 in r1c2 cannot both hold" in run("check", "kurodoko/4/4/22t").stdout
    assert run("check", "kurodoko/7/5/h8j4h68q74h4j8h").exit_code == 0
