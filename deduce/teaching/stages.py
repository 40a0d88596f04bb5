"""Steps told one picture at a time, from the grid as the learner has it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from deduce.core.layer import layers_of
from deduce.core.trace import Step
from deduce.core.wording import kind_of
from deduce.drawing.scene import Scene, is_pencilled
from deduce.narration.beats import Beat
from deduce.narration.figures import broken, pared, windowed
from deduce.narration.sheet import Sheet
from deduce.narration.telling import Teller
from deduce.narration.walkthrough import Figure, Passage, Prose, Span, joined, plain, prose
from deduce.solving.explaining import glossary


class Stage(NamedTuple):
    prose: Prose
    scene: Scene

    @property
    def text(self) -> str:
        return plain(self.prose)


class Argument(NamedTuple):
    """What one sentence or one what-if tells."""

    beat: Beat
    before: Scene
    stages: tuple[Stage, ...]
    is_chore: bool


def arguments(steps: Sequence[Step], scene: Scene) -> list[Argument]:
    """The scene is the learner's grid. A chore is passed over only if that grid would look no different for it."""
    entries, layers = glossary(steps), layers_of(scene.puzzle)
    teller, sheet = Teller(scene.puzzle, entries), Sheet(scene)

    def shows(step: Step) -> bool:
        return any(
            is_pencilled(layers[kind_of(at)], scene.marks.get(at, ())) or (len(values) == 1 and kind_of(at) != "visit")
            for at, values in step.conclusions
        )

    told = dict(enumerate(steps, 1))
    spoken = [n for n, step in told.items() if step is steps[-1] or not teller.script.is_chore(step) or shows(step)]
    found = []
    for beat in teller.beats(told, sheet, spoken):
        # Chores that come before the first sentence are told with it.
        sheet.mark(fact for n, step in beat.steps.items() if n < spoken[0] for fact in step.conclusions)
        before, teller.in_view = sheet.scene(), []
        stages = tuple(_as_kept(stage, scene) for stage in _stages(teller.tell(beat, sheet, whole=True)))
        found.append(Argument(beat, before, stages, entries[beat.step.technique]["bookkeeping"]))
    return found


def stages_of(told: Sequence[Argument]) -> tuple[Stage, ...]:
    """Chores that lead up to something share a picture."""
    stages: list[Stage] = []
    for is_chore, run in groupby(told, key=lambda argument: argument.is_chore and argument is not told[-1]):
        own = [stage for argument in run for stage in argument.stages]
        stages += [_together(own)] if is_chore else own
    return tuple(stages)


def passages(stages: Sequence[Stage]) -> Iterator[Passage]:
    """For paper and the terminal. Several are numbered."""
    for number, (words, scene) in enumerate(stages, 1):
        label, caption = (f"{number}. ", f"Step {number} of {len(stages)}.") if len(stages) > 1 else ("", "The grid.")
        yield Passage(prose(Span(label, "number"), words), figures=(Figure(windowed(scene), caption),))


def _stages(passage: Passage) -> Iterator[Stage]:
    """A what-if has one for each link of its chain, and one for its conclusion."""
    assert passage.scene is not None
    waiting = passage.prose
    for case in passage.cases:
        waiting = joined([waiting, case.opening], " ")
        for stage in (stage for link in case.chain for stage in _stages(link)):
            yield stage._replace(prose=joined([waiting, stage.prose], " "))
            waiting = prose()
    yield Stage(joined([waiting, passage.closing], " "), passage.scene if passage.scene.new else broken(passage.scene))


def _as_kept(stage: Stage, own: Scene) -> Stage:
    """With the learner's own notes, and of the hint's only those that this stage uses."""
    return stage._replace(scene=pared(stage.scene, own.marks))


def _together(stages: list[Stage]) -> Stage:
    scenes = [stage.scene for stage in stages]
    scene = replace(
        scenes[-1],
        marks={at: values for each in scenes for at, values in each.marks.items()},
        new=frozenset(at for each in scenes for at in each.new),
        clues=frozenset(at for each in scenes for at in each.clues),
        premises=frozenset(at for each in scenes for at in each.premises),
    )
    return Stage(joined((stage.prose for stage in stages), " "), scene)
