"""Puzzles and traces as pictures in a notebook."""

from deduce.core.puzzle import Puzzle
from deduce.core.trace import Trace
from deduce.core.wording import counted
from deduce.drawing.scene import opening
from deduce.drawing.svg import svg
from deduce.teaching.marking import scene_of


def puzzle_svg(puzzle: Puzzle) -> str:
    scene = scene_of(puzzle)
    return svg(scene, puzzle.title or scene.puzzle["name"])


def trace_svg(trace: Trace) -> str:
    scene = opening(trace.puzzle).after(trace.steps)
    return svg(scene, f"The grid after {counted(len(trace.steps), 'step')}: {trace.status}.")
