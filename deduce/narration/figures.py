"""The pictures of a walkthrough, and their captions."""

from dataclasses import replace

from deduce.core.trace import Case
from deduce.core.wording import counted
from deduce.drawing.scene import Scene, places_of
from deduce.narration.walkthrough import Figure, Prose

WHOLE = 17
"""A grid with a longer side than this is drawn in close-up."""
MARGIN = 2
CAPTION = 110
"""Marks that take more characters than this to list are only counted."""


def step_figure(scene: Scene, said: Prose, title: str) -> Figure:
    """The picture for a sentence, captioned with the marks that it makes."""
    if not (marks := "; ".join(span.text for span in said if span.role == "mark")):
        return Figure(close_up(replace(scene, wrong=scene.clues)), "Where the rules break.")
    told = marks if len(marks) <= CAPTION else counted(len(scene.new), "new mark")
    return Figure(close_up(scene), f"{title}: {told}.")


def case_figure(scene: Scene, case: Case, supposing: str) -> Figure:
    """The scene holds the marks at the end of a case. Its clues are picked out, and so is any rule that breaks."""
    clues = frozenset(clue for step in case.steps for clue in step.clues)
    if not case.steps or case.steps[-1].conclusions:
        return Figure(close_up(replace(scene, clues=clues)), f"What would follow if {supposing}.")
    picked = scene.picking(case.steps[-1:])
    return Figure(close_up(replace(picked, clues=clues, wrong=picked.clues)), f"How a rule would break if {supposing}.")


def progress_figure(before: Scene, after: Scene, number: int) -> Figure:
    """The grid at the end of a phase. Only the places that the phase settled count as new."""
    new = [
        name
        for name, values in after.marks.items()
        if len(values) == 1 and values[0] not in ("cross", "on") and before.marks.get(name) != values
    ]
    return Figure(close_up(replace(after, new=frozenset(new))), f"The grid after part {number}.")


def tidied(scene: Scene) -> Scene:
    """A solved grid as it is printed, without the solver's crosses."""
    marks = {name: values for name, values in scene.marks.items() if values not in (("cross",), ("off",))}
    return replace(scene, marks=marks)


def close_up(scene: Scene) -> Scene:
    """On a large grid, just the part with whatever is picked out."""
    size = scene.puzzle["rows"], scene.puzzle["cols"]
    drawn = [name for part in dict(scene.witness or {}).values() for name in _flat(part)]
    places = places_of([*scene.new, *scene.supposed, *scene.clues, *scene.premises, *scene.wrong, *drawn])
    if max(size) <= WHOLE or not places:
        return scene
    rows, cols = (
        range(max(0, min(axis) - MARGIN), min(side, max(axis) + MARGIN + 1))
        for axis, side in zip(zip(*places, strict=True), size, strict=True)
    )
    return replace(scene, window=(rows, cols))


def _flat(part: object) -> list[str]:
    return [name for item in part for name in _flat(item)] if isinstance(part, list) else [str(part)]
