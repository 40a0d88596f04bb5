"""Puzzles and traces as pictures in a notebook. The methods are attached here, since the core cannot draw."""

from deduce.core.puzzle import Puzzle
from deduce.core.trace import Trace
from deduce.core.wording import counted


def puzzle_svg(puzzle: Puzzle) -> str:
    from deduce.drawing.svg import svg
    from deduce.teaching.marking import scene_of

    scene = scene_of(puzzle)
    return svg(scene, puzzle.title or scene.puzzle["name"])


def trace_svg(trace: Trace) -> str:
    from deduce.drawing.scene import opening
    from deduce.drawing.svg import svg

    scene = opening(trace.puzzle).after(trace.steps)
    return svg(scene, f"The grid after {counted(len(trace.steps), 'step')}: {trace.status}.")


Puzzle._repr_svg_ = puzzle_svg  # type: ignore[attr-defined]
Trace._repr_svg_ = trace_svg  # type: ignore[attr-defined]
