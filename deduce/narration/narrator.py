"""The one narrator behind every format."""

from collections.abc import Mapping
from dataclasses import replace

from deduce.core.trace import Entry, Step, Trace
from deduce.drawing.scene import Scene, opening
from deduce.narration.sheet import Sheet
from deduce.narration.telling import Teller
from deduce.narration.walkthrough import Detail, Figure, Passage, Section, Walkthrough, prose


def narrate(trace: Trace, detail: Detail = "brief", code: int | None = None) -> Walkthrough:
    puzzle = trace.puzzle
    start = opening(puzzle)
    rules = Passage(items=tuple(map(prose, puzzle["rules"])), figures=(Figure(start, "The puzzle."),))
    ending = Passage(prose(trace.status), figures=(Figure(start.after(trace.steps), "The end."),))
    return Walkthrough(
        puzzle["title"] or puzzle["name"],
        f"{puzzle['name']}, {puzzle['cols']}x{puzzle['rows']}",
        Section("The rules", (rules,)),
        (Section("The break-in", retell(trace, dict(enumerate(trace.steps, 1)))),),
        (Section("The solution", (ending,)),),
    )


def retell(trace: Trace, steps: Mapping[int, Step]) -> tuple[Passage, ...]:
    """Some of a trace's steps, by number."""
    teller, sheet = Teller(trace.puzzle, trace.techniques), Sheet(opening(trace.puzzle))
    return tuple(replace(teller.tell(step, sheet), steps=(number,)) for number, step in steps.items())


def tell(step: Step, scene: Scene, techniques: Mapping[str, Entry]) -> Passage:
    """One step with its cases and its picture. The scene is the grid before it."""
    passage = Teller(scene.puzzle, techniques).tell(step, Sheet(scene))
    return passage if step.cases else replace(passage, figures=(Figure(scene.showing(step), step.text),))
