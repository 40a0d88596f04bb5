"""A grade in words."""

from collections.abc import Iterator
from textwrap import fill

from deduce import catalogue
from deduce.core.puzzle import Puzzle
from deduce.core.wording import counted
from deduce.engine.solver import Progress
from deduce.grading.grade import FEW, Grade, grade
from deduce.grading.profile import profile_lines, profile_svg
from deduce.grading.scale import HARD
from deduce.narration.html import Chart

LONG = 30
"""Rounds."""
NARROW = 0.35

UNSOLVED = {
    "contradiction": "The puzzle has no solution, so it has no grade. `deduce check` shows why.",
    "ambiguous": "The puzzle has more than one solution, so it has no grade. `deduce check` shows where they differ.",
    "stuck": "Logic ran out before the puzzle was solved, so it has no grade.",
    "budget": "The budget ran out before the puzzle was solved, so it has no grade. Most such puzzles are very hard.",
}


def verdict(graded: Grade) -> str:
    """The level, and whether it comes from hard steps or from a long or narrow path."""
    if graded.level is None:
        return UNSOLVED[graded.status]
    borrowed = "" if graded.calibrated else ", uncalibrated"
    return f"Level {graded.level} of 5 (score {graded.score:.2f}{borrowed}). {_cause(graded, graded.level)}"


def _cause(graded: Grade, level: int) -> str:
    hard = [moment.effort for moment in graded.profile if moment.tier >= HARD]
    hard_rounds = f"{counted(len(hard), 'round')} at tier {HARD} or above"
    if 2 * sum(hard) > graded.effort:
        return f"The difficulty is in hard steps: {hard_rounds}, with {sum(hard) / graded.effort:.0%} of the effort."
    steps = f"It has only {hard_rounds}" if hard else f"No step is above tier {graded.hardest}"
    rounds, tight = len(graded.profile), sum(moment.is_narrow for moment in graded.profile)
    path = f"{counted(rounds, 'round')}, {tight or 'none'} with at most {FEW} moves open"
    shape = ", ".join(["long"] * (rounds >= LONG) + ["narrow"] * (graded.narrowness >= NARROW))
    if level < 3 or not shape:
        return f"{steps}, and the path has {path}."
    return f"{steps}. The difficulty is in a {shape} path: {path}."


def report(graded: Grade) -> str:
    details = _details(graded) if graded.level and graded.profile else ()
    return "\n".join((fill(verdict(graded), 80), *details))


def _details(graded: Grade) -> Iterator[str]:
    lessons = catalogue.lessons()
    if not graded.calibrated:
        yield "Too few such puzzles are rated, so it uses the weights that other genres share."
    yield f"\n  Hardest step  tier {graded.hardest}"
    yield f"  Effort        {graded.effort:.0f}, where a lone move of tier 1 costs 1"
    yield f"  Narrowness    {graded.narrowness:.2f}, where 1 means that there is never a choice of moves"
    yield "\nDifficulty along the solve"
    yield from profile_lines(graded.profile)
    if graded.bottlenecks:
        yield "\nBottlenecks"
    for moment in graded.bottlenecks:
        what = f"{lessons[moment.technique].title} (tier {moment.tier}) near {moment.near}"
        yield f"  {moment.done:4.0%} done: {what}, with {counted(moment.open, 'move')} open"
    yield "\nTechniques"
    for name in sorted(graded.techniques, key=lambda name: lessons[name].tier):
        yield f"  {graded.techniques[name]:4}  {lessons[name].title} (tier {lessons[name].tier})"


def chart(puzzle: Puzzle, progress: Progress | None = None) -> Chart | None:
    """The profile for a walkthrough's page, if the puzzle has a grade."""
    graded = grade(puzzle, progress=progress)
    return Chart(profile_svg(graded.profile), verdict(graded)) if graded.level and graded.profile else None
