"""Clues that would bring a draft nearer to its intended answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf, log2
from typing import NamedTuple

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.genre import Answer
from deduce.core.grid import Grid
from deduce.core.lattice import place_of
from deduce.core.layer import is_single
from deduce.core.technique import Lesson
from deduce.core.wording import counted
from deduce.drawing.scene import Scene, opening
from deduce.engine.lessons import WHAT_IF
from deduce.engine.position import Position
from deduce.engine.reading_order import easiest_move
from deduce.narration.figures import tidied
from deduce.narration.signposts import SIDES
from deduce.narration.walkthrough import Figure
from deduce.oracle.oracle import Oracle, Undecided
from deduce.setting.additions import additions, every_clue, fitting, pieces, with_derived
from deduce.setting.intended import Intended
from deduce.setting.missing import SETTING_UP
from deduce.setting.report import Check, Suggestion, some_of, with_marks
from deduce.setting.survey import GLANCE, MOST_COUNTED, Meter, Survey, places_of
from deduce.solving.explaining import answer_of, differing, picture_of

SHOWN = 4
WEIGHING = GLANCE * 0.6
"""The oracle's patience for finding what the most promising clues settle."""
RIVALS = 24
SCREENING = 600_000
"""The work spent on trying clues with named techniques: several seconds."""
BUILDING = 10
"""The work that setting up a board counts as, for each of its variables."""


class Candidate(NamedTuple):
    name: str
    board: Board
    forced: list[int]
    """What named techniques leave."""
    settled: int
    doubt: float
    """The choices that they leave, in bits."""
    beaten: int
    """How many rival solutions the clue rules out."""


def suggest(found: Check, survey: Survey, intended: Intended, meter: Meter) -> Check:
    board, puzzle = survey.board, survey.board.puzzle
    answer = answer_of(board, intended.solution)
    listing = every_clue(puzzle, answer)
    candidates, weighed, patience = _in_turn(list(_screened(survey, answer, listing, meter))), [], WEIGHING
    for done, candidate in enumerate(candidates):
        if patience <= 0 and done >= SHOWN:
            break
        meter(done, len(candidates))
        with Oracle(candidate.board, candidate.forced, patience=GLANCE / 3, tick=meter.tick) as oracle:
            weighed.append(_weighed(candidate, oracle, survey, answer))
            patience -= GLANCE / 3 - oracle.patience + len(board.names) * SETTING_UP
    # A count of solutions says more than the share settled, where there is one.
    weighed.sort(key=lambda each: (each.solutions if each.exact else inf, -each.settled, -each.by_techniques))
    telling = [each for each in weighed if each.settled > found.settled or each.solutions < found.solutions]
    suggestions = tuple(telling or weighed)[:SHOWN]

    text = found.text
    if not intended.is_whole:
        text += " The marks can be finished in several ways; the second picture shows the one that is taken here."
    if stubborn := _stubborn(board, answer, listing, meter):
        text += f" Even a full set of clues leaves {some_of(stubborn)} free, so change the answer or the layout there."
    if suggestions:
        text += " These clues agree with the marks. Add one, and check again:"
    elif catalogue.genre_of(puzzle).clues_for:
        text += " No further clue was found that agrees with the marks."
    else:
        text += " One solution agrees with the marks, but this genre cannot list its clues, so none is suggested."
    figures = found.figures[0], _pictured(board, intended, suggestions)
    return replace(found, text=text, suggestions=suggestions, figures=figures)


def _in_turn(candidates: list[Candidate]) -> list[Candidate]:
    """The best by each rough measure, then the second best, and so on."""
    orders = (
        sorted(candidates, key=lambda each: (-each.settled, each.doubt)),
        sorted(candidates, key=lambda each: (-each.beaten, each.doubt)),
        sorted(candidates, key=lambda each: (each.doubt, -each.beaten)),
    )
    return list({id(each): each for rank in zip(*orders, strict=True) for each in rank}.values())


def _screened(survey: Survey, answer: Answer, listing: dict[str, str], meter: Meter) -> Iterator[Candidate]:
    """Those nearest to a free place come first, since the work may run out."""
    board, puzzle = survey.board, survey.board.puzzle
    rivals = [answer_of(board, each) for each in survey.solutions[:: 1 + len(survey.solutions) // RIVALS]]
    letters = {
        name: answer[name] for name, layer in zip(board.names, board.layers, strict=True) if layer.anchor == "outside"
    }
    free = {board.places[var] for var in survey.free}

    def remoteness(name: str) -> int:
        row, col = place_of(name) or next(iter(free))
        return 0 if (row, col) in free else min(abs(row - other[0]) + abs(col - other[1]) for other in free)

    tokens = [
        (name, token)
        for name in sorted(listing, key=remoteness)
        for token in dict.fromkeys(additions(puzzle, name, listing[name]))
    ]
    work = 0
    for done, (name, token) in enumerate(tokens):
        meter(done, len(tokens))
        if work > SCREENING:
            return
        work += len(board.names) * BUILDING
        if not (clued := fitting(puzzle, {name: token}, answer)):
            continue
        position = Position(clued, catalogue.techniques().values())
        position.rush(~position.agenda.too_dear, meter.tick)
        work += position.work
        forced = [mask & layer.every for mask, layer in zip(position.grid.masks, clued.layers, strict=True)]
        sizes = [forced[var].bit_count() for var in places_of(clued)]
        # A rival may get round a new letter by another cipher, such as the intended one.
        beaten = sum(
            not _allows(clued, name, rival) and not _allows(clued, name, {**rival, **letters}) for rival in rivals
        )
        yield Candidate(name, clued, forced, sizes.count(1), sum(map(log2, sizes)), beaten)


def _allows(board: Board, clue: str, answer: Answer) -> bool:
    whole = with_derived(board, answer)
    return not whole or all(
        rule.holds(whole) for rule in [rule for rule in board.rules if clue in rule.clues] or board.rules
    )


def _weighed(candidate: Candidate, oracle: Oracle, draft: Survey, answer: Answer) -> Suggestion:
    name, board = candidate.name, candidate.board
    whole = with_derived(board, answer) or {}
    survey = Survey(oracle, [[layer.mask_of([whole[at]]) for at, layer in zip(board.names, board.layers, strict=True)]])
    survey.settle()
    survey.count()
    settled, count = len(survey.fixed), min(len(survey.solutions), MOST_COUNTED)
    gain, lesson = settled - len(draft.fixed), _next_step(candidate, draft)
    by_logic = max(0, candidate.settled - sum(is_single(draft.forced[var]) for var in draft.places))
    if gain > by_logic and (not lesson or (lesson.bookkeeping and not by_logic)):
        lesson = WHAT_IF
    side, token = name.rstrip("0123456789"), board.puzzle.clues[name]
    where = f"{SIDES[side]} {name.removeprefix(side)}" if side in SIDES else f"in {name}"
    if settled == len(survey.places):
        effect = "makes the solution unique" + ", though it needs what-ifs" * (candidate.settled < settled)
    else:
        least = "at least " * (settled + len(survey.free) < len(survey.places))
        more = f"{least}{counted(gain, 'more place')}" if gain > 0 else f"no more places{' for sure' * bool(least)}"
        effect = f"settles {more}, and leaves {survey.how_many().removeprefix('exactly ')} solutions"
    technique, tier = (lesson.name, lesson.tier) if lesson else (None, None)
    text = f"{token} {where} {effect}. " + (
        f"Next step: {technique}, tier {tier}." if lesson else "It gives no step yet."
    )
    return Suggestion(name, token, settled, candidate.settled, count, survey.is_counted, technique, tier, text)


def _next_step(candidate: Candidate, draft: Survey) -> Lesson | None:
    """From where named techniques leave the draft. Chores count only if nothing else follows."""
    board, before = candidate.board, dict(zip(draft.board.names, draft.forced, strict=True))
    position, chore = Position(board, catalogue.techniques().values()), None
    # A clue that changes the layout may take back what held without it.
    position.mark((var, before.get(name, -1) | candidate.forced[var]) for var, name in enumerate(board.names))
    while not position.breach() and (move := easiest_move(position)):
        if not move.lesson.bookkeeping:
            return move.lesson
        chore = chore or move.lesson
        position.mark(move.marks)
    return chore


def _stubborn(board: Board, answer: Answer, listing: dict[str, str], meter: Meter) -> list[str]:
    """Where a second solution differs, even with every clue written in."""
    puzzle = board.puzzle
    full = dict(puzzle.clues)
    for name, token in listing.items():
        written = puzzle.clues.get(name, "")
        full[name] = (
            token
            if written in ("", "?", *pieces(puzzle, name, token))
            else next(additions(puzzle, name, token), written)
        )
    if listing and (clued := fitting(puzzle, full, answer)):
        with Oracle(clued, patience=GLANCE, tick=meter.tick) as oracle, suppress(Undecided):
            if len(found := oracle.solutions()) > 1:
                return list(differing(clued, *found))
    return []


def _pictured(board: Board, intended: Intended, suggestions: Sequence[Suggestion]) -> Figure:
    clues = {each.at: each.token for each in reversed(suggestions)}
    answer = answer_of(board, intended.solution)
    shown = fitting(board.puzzle, clues, answer) or board
    marks = tidied(with_marks(opening(picture_of(Grid(board))), board, intended.solution)).marks
    scene = Scene(picture_of(Grid(shown)), marks, clues=frozenset(clues))
    return Figure(scene, "The intended answer" + ", with the suggested clues picked out" * bool(clues) + ".")
