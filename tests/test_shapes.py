"""The rules about the whole grid, in all their forms: connected, apart, no 2x2, sight, areas and the loop's cells."""

import os
from itertools import product
from random import Random

import pytest

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.grid import Grid
from deduce.core.puzzle import Puzzle
from deduce.core.rule import any_form, is_met
from deduce.engine.position import Position
from deduce.engine.tracer import Tracer
from deduce.oracle.audit import audit_step
from deduce.oracle.oracle import Oracle
from deduce.rules.areas.measured import MeasuredArea
from deduce.rules.areas.one_clue import OneClueEach
from deduce.rules.areas.sizes import AreaSize, EveryAreaSize
from deduce.rules.loop.avoiding import Avoiding
from deduce.rules.loop.chosen import Skips, Through
from deduce.rules.loop.covering import ThroughOpen, ThroughShaded
from deduce.rules.loop.single import Loop
from deduce.rules.numbers.number import Number
from deduce.rules.shading import connected
from deduce.rules.shading.apart import Apart
from deduce.rules.shading.blocks import NoOpenBlock, NoShadedBlock
from deduce.rules.shading.cells import OPEN, SHADED, add_shading
from deduce.rules.shading.connected import Connected, Routes
from deduce.rules.shading.printed import Printed
from deduce.rules.sight.sight import Sight
from deduce.solving.explaining import answer_of

STEPS = int(os.environ.get("DEDUCE_AUDIT_POSITIONS", "25")) * 2

SHADINGS = {
    "open connected": lambda b: [Connected(b)],
    "walls": lambda b: [Connected(b), Apart(b)],
    "walls, and no touching": lambda b: [Connected(b), Apart(b, corners=True)],
    "walls in reverse": lambda b: [Connected(b, SHADED), Apart(b, OPEN)],
    "both apart and connected": lambda b: [Connected(b), Apart(b, OPEN, corners=True)],
    "to the border, among walls": lambda b: [Connected(b, to_border=True), Apart(b)],
    "both to the border": lambda b: [Connected(b, to_border=True), Connected(b, SHADED, to_border=True)],
    "yin-yang": lambda b: [Connected(b), Connected(b, SHADED), NoOpenBlock(b), NoShadedBlock(b)],
    "inside and outside": lambda b: [Connected(b), Connected(b, SHADED, to_border=True)],
    "cave": lambda b: [
        *(Connected(b), Connected(b, SHADED, to_border=True), Printed(b, [1, 3, 7], OPEN, "")),
        *(Sight(b, 1, 3), Sight(b, 3, 4), Sight(b, 7, 4)),
    ],
    "sight of both": lambda b: [Sight(b, 4, 3, SHADED), Sight(b, 4, 2, itself=False), Sight(b, 2, 2, SHADED, False)],
    "a bound on a size": lambda b: [
        MeasuredArea(b, 4, OPEN, Number("it", 2, at_least=False)),
        EveryAreaSize(b, 1, SHADED),
    ],
    "a size that may lie": lambda b: [MeasuredArea(b, 0, OPEN, Number("it", 3, when=(8, OPEN), lies=True)), Apart(b)],
    "dominoes": lambda b: [EveryAreaSize(b, 2, SHADED)],
    "sizes of both": lambda b: [AreaSize(b, 0, 1), AreaSize(b, 2, 2), AreaSize(b, 8, 5, SHADED)],
    "trominoes with clues": lambda b: [EveryAreaSize(b, 3), OneClueEach(b, [0, 8])],
    "islands": lambda b: [OneClueEach(b, [0, 8]), AreaSize(b, 0, 3), AreaSize(b, 8, 2), NoShadedBlock(b)],
    "an island of any size": lambda b: [OneClueEach(b, [1, 8]), AreaSize(b, 1, 3), Connected(b, SHADED)],
}
LOOPS = {
    "yajilin": lambda b, loop: [ThroughOpen(b, loop, [0]), Avoiding(b, loop), Skips(loop, [0], ""), Apart(b)],
    "on the shaded cells": lambda b, loop: [ThroughShaded(b, loop), Avoiding(b, loop, OPEN), Through(loop, [1], "")],
}
RULE_SETS = {**SHADINGS, **LOOPS}


def board_with(name, rows, cols):
    board = Board(Puzzle("kurodoko", rows, cols))
    add_shading(board)
    if name in LOOPS:
        board.add(loop := Loop(board))
        board.add(*LOOPS[name](board, loop))
    else:
        board.add(*SHADINGS[name](board))
    return board


def holds(board, masks):
    answer = answer_of(board, masks)
    return all(rule.holds(answer) for rule in board.rules)


def is_unbroken(position, masks):
    if not all(position.grid[var] & mask for var, mask in enumerate(masks)):
        return False
    saved = position.save()
    position.mark(enumerate(masks))
    broken = position.breach()
    position.restore(saved)
    return not broken


def agree(board, grids):
    """How many of these finished grids obey the rules, once the three ways to tell have agreed on each."""
    position, valid = Position(board, ()), 0
    assert not position.breach()
    with Oracle(board) as oracle:
        for masks in grids:
            valid += (verdict := holds(board, masks))
            assert bool(oracle.solve(marks=enumerate(masks))) == verdict == is_unbroken(position, masks), masks
    return valid


@pytest.mark.parametrize("name", SHADINGS)
def test_clauses_and_breaches_agree_with_the_definition(name):
    assert 0 < agree(board_with(name, 3, 3), product((1, 2), repeat=9)) < 512


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_through_chosen_cells_agrees_with_its_definition(name):
    board = board_with(name, 2, 3)
    loop, grids = board.rule(Loop), []
    for masks in product((1, 2), repeat=13):
        visited = {node for segment, ends in loop.ends.items() if masks[segment] == 2 for node in ends}
        if masks[6:].count(2) in (4, 6):
            grids.append([*masks, *(1 + (node in visited) for node in loop.visits)])
    assert agree(board, grids)


@pytest.mark.parametrize("name", ["yin-yang", "inside and outside"])
def test_the_oracles_lemmas_about_two_colours_lose_no_solution(name, monkeypatch):
    monkeypatch.setattr(connected, "UNAIDED", 0)
    assert agree(board_with(name, 3, 3), product((1, 2), repeat=9))


def marks_of(moves):
    """Of the shading and area techniques. Which of them finds a mark may differ, as they overlap."""
    ours = [move for move in moves if move.lesson.find.__module__.split(".")[-2] in ("shading", "areas")]
    return {mark for move in ours for mark in move.marks}


@pytest.mark.parametrize("name", RULE_SETS)
def test_steps_are_proofs_and_no_sleeping_task_has_one(name):
    board, random, checked = board_with(name, 4, 4), Random(1), 0
    with Oracle(board) as oracle:
        for _ in range(STEPS):
            if checked >= STEPS:
                break
            position = Position(board, catalogue.techniques().values())
            grid, tracer = position.grid, Tracer(position.grid)
            while not (breach := position.breach()):
                moves = list(position.moves(-1))
                position.agenda.awake = (1 << len(position.agenda.techniques)) - 1
                assert marks_of(position.moves(-1)) == marks_of(moves)
                for move in random.sample(moves, min(len(moves), 4)):
                    assert audit_step(oracle, tracer.write(move).step) is None
                    checked += 1
                if not (left := position.unsettled()):
                    break
                sound = [move.marks for move in moves if move.marks and random.random() < 0.3]
                position.mark(sound[0] if sound else [(random.choice(left), random.choice((1, 2)))])
            assert audit_step(oracle, tracer.write(breach).step) is None if breach else holds(board, grid.masks)
    assert checked >= STEPS


def test_a_plain_need_means_the_rule_as_it_comes():
    board = board_with("walls in reverse", 3, 3)
    assert not any(is_met(kind, board.rules) or board.has(kind) for kind in (Connected, Apart))
    assert is_met(any_form(Connected, colour=SHADED), board.rules)
    assert not is_met(any_form(Connected, to_border=True), board.rules)
    applying = {name for name, technique in catalogue.techniques().items() if technique.applies_to(board.specimens())}
    assert {"only-exit", "pillar-adjacency"} <= applying
    assert not {"diagonal-wall", "closing-ring", "no-checkerboard"} & applying


def test_two_rules_of_a_kind_keep_their_own_trackers():
    board = board_with("yin-yang", 3, 3)
    grid = Grid(board)
    grid.narrow(4, SHADED)
    assert [grid.tracker(Routes, rule).sure for rule in board.forms_of(Connected)] == [0, 1 << 4]


def test_statements_use_the_layers_words():
    board = Board(Puzzle("kurodoko", 3, 3))
    add_shading(board, ("a star", "stars"), values=("star", "empty"))
    assert [rule.statement for rule in (Apart(board, corners=True), Connected(board, to_border=True))] == [
        "Stars never touch, not even at a corner.",
        "The empty cells are all joined to the border, side to side.",
    ]
