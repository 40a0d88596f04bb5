"""Verdicts and hints on a practice position, which are about the technique being practised."""

from dataclasses import replace
from functools import lru_cache

from deduce import catalogue
from deduce.core.layer import Mark
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.drawing.scene import Scene
from deduce.engine.lessons import BROKEN_RULE
from deduce.engine.position import Position
from deduce.engine.tracer import Tracer
from deduce.formats.marks import as_masks
from deduce.oracle.audit import as_mark
from deduce.teaching.habits import Ink, ink_of
from deduce.teaching.hints import MARKS, WHERE, Hint, check_level, mistaken, places, staged, verdict
from deduce.teaching.marking import key_to, scene_of
from deduce.teaching.next_step import Lead, lead_from, leads_by

TRIAL = 3
"""To rub out more marks than this is not to have found the wrong one."""


def judge(lesson: Lesson, posed: Puzzle, worked_on: Puzzle) -> Hint:
    """Status "mistakes", "finished" once the lesson's step is made, or else "step". `posed` may have many solutions."""
    if lesson is BROKEN_RULE:
        return _judge_repair(posed, worked_on)
    given = as_masks(key_to(posed).board, posed.marks)
    key, scene = key_to(posed, given), scene_of(worked_on)
    marks = as_masks(key.board, worked_on.marks)
    marking = key.mark(marks)
    if found := mistaken(marking, scene, WHERE):
        return found
    news = [(var, mask) for var, mask in marks if dict(given).get(var, key.board.layers[var].every) & ~mask]
    leads = _leads(lesson, posed, tuple(given))
    for lead in leads:
        if all(_is_made(mark, marks) for mark in _asked(lead, posed)):
            guesses = key.guesses(news) if marking.standing == "several-solutions" else []
            caution = f" Nothing here settles {places(guesses)}, though." if guesses else ""
            return Hint("finished", WHERE, f"That is it. {lead.plain.text}{caution}", _confirmed(lead, posed, scene))
    if marking.standing == "finished" and news:
        return Hint("finished", WHERE, "The grid is finished, and every mark is right.", scene)
    if not isinstance(lesson, Technique) and any(key.board.layers[var].decides(mask) for var, mask in news):
        # No named technique gives a mark here, so any right one has been found by supposing.
        return Hint("finished", WHERE, "That is right, though the step that was set lies elsewhere.", scene)
    is_begun = any(_is_made(mark, marks) for lead in leads for mark in _asked(lead, posed))
    return Hint("step", WHERE, "That is part of it: more follows." if is_begun else "No mistakes so far.", scene)


def drill(lesson: Lesson, posed: Puzzle, worked_on: Puzzle, level: int = MARKS) -> Hint:
    """The verdict or, while the lesson's step is still to be made, a hint towards it."""
    check_level(level)
    found = replace(judge(lesson, posed, worked_on), level=level)
    if found.status != "step":
        return found
    board = key_to(posed).board
    marks = as_masks(board, worked_on.marks)
    leads = _leads(lesson, posed, tuple(as_masks(board, posed.marks)))
    lead = max(leads, key=lambda lead: any(_is_made(mark, marks) for mark in _asked(lead, posed)), default=None)
    # A premise that the learner has rubbed out is shown again.
    return (
        staged(lead, scene_of(replace(worked_on, marks={**posed.marks, **worked_on.marks})), level) if lead else found
    )


@lru_cache(maxsize=8)
def _leads(lesson: Lesson, posed: Puzzle, given: tuple[Mark, ...]) -> list[Lead]:
    """Every step of the lesson in the position as it was posed."""
    board = key_to(posed).board
    if isinstance(lesson, Technique):
        return leads_by(lesson, board, given)
    if lesson is BROKEN_RULE:
        return _breaches(posed)
    return [Lead.of(lead.plain)] if (lead := lead_from(board, given)) else []


def _asked(lead: Lead, posed: Puzzle) -> list[Mark]:
    """The step's marks in its boldest ink: someone who draws its lines need not also cross the other edges."""
    board = key_to(posed).board
    marks = [as_mark(board, fact) for fact in lead.plain.conclusions]

    def faintness(mark: Mark) -> tuple[bool, bool]:
        layer = board.layers[mark[0]]
        return ink_of(layer, mark[1]) is not Ink.ANSWER, layer.kind == "visit"

    return [mark for mark in marks if faintness(mark) == min(map(faintness, marks))]


def _is_made(mark: Mark, marks: list[Mark]) -> bool:
    return any(var == mark[0] and not mask & ~mark[1] for var, mask in marks)


def _confirmed(lead: Lead, posed: Puzzle, scene: Scene) -> Scene:
    """The step's argument picked out on the learner's own marks."""
    picked = scene_of(posed).picking([lead.plain])
    return replace(picked, marks=scene.marks, new=picked.new.intersection(scene.marks))


def _breaches(puzzle: Puzzle) -> list[Lead]:
    position = Position(catalogue.board_of(puzzle), ())
    position.mark(as_masks(position.grid.board, puzzle.marks))
    return [Lead.of(Tracer(position.grid).write(breach).step)] if (breach := position.breach()) else []


def _judge_repair(posed: Puzzle, worked_on: Puzzle) -> Hint:
    """The slip that was set is not pointed out, since finding it is the task."""
    slips, found, scene = verdict(posed).mistakes, verdict(worked_on), scene_of(worked_on)
    left = [name for name in slips if worked_on.marks.get(name) == posed.marks[name]]
    if set(found.mistakes) - set(left):
        own = {name: values for name, values in worked_on.marks.items() if name not in left}
        return replace(found := verdict(replace(worked_on, marks=own)), scene=replace(scene, wrong=found.scene.wrong))
    if left:
        is_mended = not _breaches(worked_on)
        text = "That mark was right: try another that the rule speaks of." if is_mended else "A rule is still broken."
        return Hint("step", WHERE, text, scene)
    if len(posed.marks.keys() - worked_on.marks.keys()) > TRIAL:
        return Hint("step", WHERE, "Most of those marks were right. Put them back, and take out just one.", scene)
    said = " ".join(lead.plain.text for lead in _breaches(posed))
    return Hint("finished", WHERE, f"That is it: {places(slips)} was wrong. {said}", scene)
