"""Counts, sums, sight and rising lines, under every sort of number: plain, bounded, ciphered, conditional, lying."""

import os
from itertools import combinations, product
from random import Random

import pytest

import deduce
from deduce import catalogue
from deduce.core.layer import PENCIL, bits
from deduce.engine.position import Position
from deduce.engine.tracer import Tracer
from deduce.oracle.audit import audit_step
from deduce.oracle.oracle import Oracle
from deduce.rules.digits.rising import Rising
from deduce.rules.numbers.number import Measured
from deduce.rules.shading.paired import Paired
from deduce.solving.explaining import answer_of

ROUNDS = int(os.environ.get("DEDUCE_AUDIT_POSITIONS", "25")) // 5
FAMILIES = ("tallies", "uncertain", "cages")

SHADING = 'cells = ["shaded", "open"]'
APART = 'rule = "apart", of = "shaded"'
COUNT = 'rule = "count", of = "shaded"'
BLANK = ". . . ./. . . ./. . . ./. . . ."
LATIN = 'rule = "distinct", in = ["row", "column"]'


def puzzle(grid, keys, *rules, more=""):
    tables = ", ".join(f"{{ {rule} }}" for rule in rules)
    return f"grid = {grid.split('/')}\n{more}\n[genre]\n{keys}\nrules = [{tables}]"


PUZZLES = {
    "liars": puzzle(
        "1 . 2 ./. 2 . 0/3 1 . ./. . 1 1",
        f'{SHADING}\nclues.number = {{ when = "open", otherwise = "lies" }}',
        *(APART, f'{COUNT}, for = "number", in = "block"'),
    ),
    "ciphered liars with bounds": puzzle(
        "A 3 2 ./3 B . 1/. 1 4 ./2 . A 2",
        f'{SHADING}\nclues.number = {{ when = "shaded", otherwise = "lies", cipher = true }}',
        f'{COUNT}, for = "number", in = "touching", at-least = "clue"',
    ),
    "arrows": puzzle(
        "2> . 1v ./. 3> . 1</. . . 0^/1^ . 2^ .",
        f'{SHADING}\nclues.arrow = {{ arrow = true, when = "open" }}',
        *(APART, f'{COUNT}, for = "arrow"'),
    ),
    "ciphered sight": puzzle(
        "A . . . . . . ./. . . BC . . . ./. 3 . . . . . C/. . . . . . A .",
        f'{SHADING}\nclues.number = {{ when = "open", cipher = true }}',
        'rule = "sight", of = "open", for = "number"',
    ),
    "areas beside a clue": puzzle(
        "2 . . ./. . A ./. . . ./0 . . 4",
        f'{SHADING}\nclues.circle = {{ when = "open", cipher = true }}',
        'rule = "area", of = "shaded", for = "circle", itself = false',
    ),
    "bounded areas": puzzle(
        "2 . . ./. . 3 ./. . . ./1 . . 4",
        f"{SHADING}\nclues.number = {{}}",
        *('rule = "area", of = "open", for = "number", at-least = "clue"', 'rule = "area", of = "open", at-most = 4'),
    ),
    "akari": puzzle(
        ". . . ./. 2 . ./. . . ?/. . . .",
        f'{SHADING}\nclues.wall = {{ cell = "wall" }}',
        f'{COUNT}, for = "wall", in = "neighbours"',
        *(f'{COUNT}, in = "run", at-most = 1', f'{COUNT}, in = "cross", at-least = 1'),
    ),
    "tents": puzzle(
        ". T . ./. . . ./. . . T/T . . .",
        f'{SHADING}\nclues.tree = {{ prefix = "T", cell = "open" }}\nclues.total = {{ at = "outside" }}',
        *(
            f"{APART}, corners = true",
            f'{COUNT}, for = "total"',
            f'{COUNT}, for = "tree", in = "neighbours", at-least = 1',
        ),
        'rule = "count", of = "tree", in = "neighbours", where = "shaded", at-least = 1',
        more='outside.top = "1 . . 1"\noutside.right = "1 . . ."',
    ),
    "pairs": puzzle(
        "T . T ./. T . ./. . . T/. . T .",
        f'{SHADING}\nclues.tree = {{ prefix = "T", cell = "open" }}',
        'rule = "pair", of = "shaded", for = "tree"',
    ),
    "rows and regions": puzzle(
        BLANK,
        SHADING,
        f'{COUNT}, in = ["row", "column", "region"], exactly = 2',
        f'{COUNT}, in = ["span", "2x2"], at-least = 1',
        more='regions = ["a a b b", "a c c b", "a c c b", "d d d d"]',
    ),
    "loop visits": puzzle(
        ". . . ./. 3 . ./. . 2 ./. . . .",
        "clues.number = {}",
        *('rule = "loop"', 'rule = "count", of = "loop", for = "number", in = "neighbours"'),
    ),
    "cages and lines": puzzle(
        BLANK,
        'digits = 4\nclues.cage = { at = "cage", cipher = true }\nclues.line = { at = "thermo" }',
        *(LATIN, 'rule = "sum", for = "cage"', 'rule = "rising", for = "line"'),
        more='drawn.cage = ["6: r1c1 r1c2 r1c3", "A: r2c1 r3c2", "7: r3c3 r4c3 r4c4"]\ndrawn.line = "r4c1 r3c1 r2c2"',
    ),
    "shaded digits": puzzle(
        BLANK,
        f'{SHADING}\ndigits = 3\nclues.total = {{ at = "outside" }}',
        *(LATIN, 'rule = "sum", for = "total"', 'rule = "count", of = 2, in = "diagonal", exactly = 1'),
        more='outside.left = "6 3 . 4"',
    ),
    "suguru": puzzle(
        ". . ./. . ./. . .",
        "digits = 5",
        *('rule = "distinct", in = "region", from-one = true', 'rule = "distinct", in = "2x2"'),
        more='regions = ["a a b", "a a b", "b b b"]',
    ),
}


def board_of(name):
    return catalogue.board_of(deduce.load(PUZZLES[name]))


@pytest.mark.parametrize("name", [name for name in PUZZLES if name not in ("suguru", "pairs")])
def test_clauses_and_breaches_agree_with_the_definition(name):
    board, random, verdicts = board_of(name), Random(1), set()
    rules = [rule for rule in board.rules if isinstance(rule, Measured | Rising)]
    for rule in random.sample(rules, min(len(rules), 6)):
        board.rules = [rule]
        with Oracle(board) as oracle:
            for _ in range(12 * ROUNDS):
                masks = [1 << random.choice(list(layer.values)) for layer in board.layers]
                position = Position(board, ())
                position.mark(enumerate(masks))
                verdicts.add(verdict := rule.holds(answer_of(board, masks)))
                assert bool(oracle.solve(marks=enumerate(masks))) == verdict == (not position.breach()), masks
    assert verdicts == {True, False}


def test_pairs_agree_with_their_definition():
    board = catalogue.board_of(deduce.load(PUZZLES["pairs"]))
    rule, valid = board.rule(Paired), set()
    with Oracle(board) as oracle:
        for tents in (chosen for size in (4, 5) for chosen in combinations(rule.others, size)):
            masks = [2 - (cell in tents) for cell in board.lattice.cells]
            position = Position(board, ())
            position.mark(enumerate(masks))
            verdict = rule.holds(answer_of(board, masks))
            assert bool(oracle.solve(marks=enumerate(masks))) == verdict == (not position.breach()), masks
            valid |= {frozenset(tents)} if verdict else set()
    choices = map(frozenset, product(*(rule.beside[tree] for tree in rule.anchors)))
    assert valid == {tents for tents in choices if len(tents) == 5}


def marks_of(position, tasks):
    return {mark for move in position.moves(tasks) for mark in move.marks}


@pytest.mark.parametrize("name", PUZZLES)
def test_steps_are_proofs_and_no_sleeping_task_has_one(name):
    board, random, checked = board_of(name), Random(1), 0
    ours = [each for each in catalogue.techniques().values() if each.find.__module__.split(".")[-2] in FAMILIES]
    with Oracle(board) as oracle:
        for _ in range(ROUNDS):
            position = Position(board, ours)
            grid, tracer, every = position.grid, Tracer(position.grid), position.agenda.awake
            while not (breach := position.breach()) and position.unsettled():
                awake = marks_of(position, every)
                position.agenda.awake = every
                moves = list(position.moves(every))
                assert {mark for move in moves for mark in move.marks} == awake
                for move in random.sample(moves, min(len(moves), 3)):
                    assert audit_step(oracle, tracer.write(move).step) is None
                    checked += 1
                var = random.choice([var for var, mask in enumerate(grid.masks) if mask & (mask - 1)])
                left = [1 << bit for bit in bits(grid[var] & ~PENCIL)]
                guess = (var, ~random.choice(left) if left[1:] and random.random() < 0.5 else random.choice(left))
                position.mark((random.choice(moves).marks if moves and random.random() < 0.5 else []) or [guess])
            assert not breach or audit_step(oracle, tracer.write(breach).step) is None
    assert checked >= ROUNDS
