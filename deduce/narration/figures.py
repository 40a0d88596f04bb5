"""The pictures of a walkthrough, and their captions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from math import prod

from deduce.core.layer import layers_of
from deduce.core.trace import Case, Fact, Step
from deduce.core.wording import UNDER_A_LINE, Vocabulary, counted, kind_of
from deduce.drawing.framing import PHONE, frame
from deduce.drawing.layout import Layout, rim_of, side_of
from deduce.drawing.scene import Marks, Scene, Values, Window, coarsened, is_pencilled, places_of
from deduce.drawing.signs import is_note
from deduce.narration.walkthrough import Figure, Passage

MARGIN = 2
"""How many rows and columns a close-up shows round a step, if it has the room."""
CAPTION = 110
"""Marks that take more characters than this to list are only counted."""
WERE = ("were", "were")


def tried(before: Scene, step: Step) -> Scene | None:
    """A lookahead as it is argued. Its conclusion would stand in the way of its supposition."""
    if not step.lookahead or "supposed" not in (witness := step.witness or {}):
        return None
    drawn: dict[str, Values] = {str(at): (value,) for at, value in witness["supposed"]}
    for at, proved in step.conclusions if len(step.conclusions) == 1 else ():
        drawn.setdefault(
            at, tuple(value for value in before.puzzle["layers"][kind_of(at)] if value not in proved) or proved
        )
    if not (assumed := {at for at, values in step.conclusions if at in drawn and drawn[at][0] not in values}):
        return None
    supposed = {**before.supposed, **drawn}
    return replace(before.picking([step]), new=frozenset(), supposed=supposed, assumed=before.assumed | assumed)


def step_figure(passage: Passage, title: str) -> Figure:
    """The picture for a sentence, captioned with the marks that it makes or supposes."""
    if trial := passage.trial:
        supposing = Vocabulary.of(trial.puzzle).say(
            (Fact(at, trial.possible(at)) for at in sorted(trial.assumed)), WERE
        )
        return Figure(close_up(trial), f"{title}: if {supposing}.")
    scene = passage.scene
    assert scene
    if not (marks := "; ".join(span.text for span in passage.prose if span.role == "mark")):
        return Figure(close_up(broken(scene)), "Where the rules break.")
    told = marks if len(marks) <= CAPTION else counted(len(scene.new), "new mark")
    return Figure(close_up(scene), f"{title}: {told}.")


def case_figure(scene: Scene, case: Case, supposing: str) -> Figure:
    """The scene holds the marks at the end of a case. Picked out are its supposition, its clues and any breach."""
    last = case.steps[-1:]
    breaks = bool(last) and not last[0].conclusions
    hardest = max(reversed(case.steps), key=lambda step: step.tier, default=None)
    needed = {fact.at for step in case.steps for fact in (*step.premises, *step.conclusions * (step in last))}
    scene = replace(
        broken(scene.picking(last)) if breaks else replace(scene, witness=hardest.witness if hardest else None),
        clues=frozenset(clue for step in case.steps for clue in step.clues),
        assumed=scene.assumed | {fact.at for fact in case.assume},
    )
    caption = f"If {supposing}: {'how a rule would break' if breaks else 'what would follow'}."
    return Figure(windowed(pared(scene, needed)), caption)


def progress_figure(before: Scene, after: Scene, caption: str) -> Figure:
    """The grid after a stretch. New are its marks of the answer; failing those, its dots, and then its candidates."""
    changed = [name for name, values in after.marks.items() if before.marks.get(name) != values]
    kept = pared(after).marks
    settled = [name for name in changed if len(kept.get(name, ())) == 1]
    printed = tidied(after).marks
    answers = [name for name in settled if name in printed]
    return Figure(close_up(replace(after, new=frozenset(answers or settled or changed))), caption)


def broken(scene: Scene) -> Scene:
    """A contradiction, flagged at the clues that it breaks or, for a general rule, at the marks that break it."""
    supposed = scene.premises.intersection(scene.supposed)
    return replace(scene, wrong=scene.clues or supposed - scene.assumed or supposed or scene.premises)


def tidied(scene: Scene) -> Scene:
    """A solved grid as it is printed, without the solver's dots and crosses."""
    layers, letters = layers_of(scene.puzzle), scene.puzzle["letters"]
    marks = pared(Scene(scene.puzzle, scene.marks), letters).marks
    return Scene(
        scene.puzzle, {at: left for at, left in marks.items() if left[0] not in layers[kind_of(at)].left_blank}
    )


def pared(scene: Scene, needed: Iterable[str] = ()) -> Scene:
    """Without the candidates and crosses that the scene's argument does not use, but for those of `needed` places."""
    layers = layers_of(scene.puzzle)
    if UNDER_A_LINE in scene.puzzle["words"]:
        scene = _with_cells_for_crosses(scene)
    picked = {*scene.new, *scene.premises, *scene.assumed, *scene.wrong, *needed}
    if (
        "cell" in layers and not layers["cell"].named
    ):  # An X-wing rests on where a digit is not, but is seen where it is.
        witness = scene.witness or {}
        picked.update(witness.get("area", ()), witness.get("other", ()))

    def left(name: str, values: Values) -> Values:
        layer = layers[kind_of(name)]
        if len(values) == 1:
            is_aside = layer.kind != "cell" and is_note(layer.symbol(values[0]))
            return () if is_aside and name not in picked else values
        # An argument may ask of a cell only whether it is shaded.
        uses = [scene.read[name]] if name in scene.read else []
        if name in scene.new and name in scene.struck:
            uses.append(tuple(value for value in layer.values.values() if value not in scene.struck[name]))
        is_used = any(is_pencilled(layer, used) or len(used) == 1 for used in uses) if uses else name in picked
        return values if is_used or name in scene.assumed else coarsened(layer, values)

    def pare(marks: Marks) -> Marks:
        return {name: kept for name, values in marks.items() if (kept := left(name, values))}

    marks, supposed = pare(scene.marks), pare(scene.supposed)
    return replace(scene, marks=marks, supposed={at: kept for at, kept in supposed.items() if marks.get(at) != kept})


def _with_cells_for_crosses(scene: Scene) -> Scene:
    """Where the loop keeps out of shaded cells, one of those says more at a glance than the crosses round it."""
    premises = set()
    for name in scene.premises:
        ends = name.split("-") if kind_of(name) == "segment" else []
        premises.add(next((end for end in ends if scene.possible(end) == ("shaded",) and end not in scene.new), name))
    return replace(scene, premises=frozenset(premises))


def close_up(scene: Scene) -> Scene:
    """A scene as a walkthrough shows it: pared, and on a large grid, just the part with whatever is picked out."""
    return windowed(pared(scene, scene.supposed))


def windowed(scene: Scene) -> Scene:
    """A grid too large to read on a phone is cut to what is picked out, and as much round it as can be read."""
    layout = Layout(scene.puzzle)
    drawn = [name for kind, part in dict(scene.witness or {}).items() if kind != "supposed" for name in _flat(part)]
    names = [*scene.new, *scene.supposed, *scene.assumed, *scene.clues, *scene.premises, *scene.wrong, *drawn]
    names = [place for name in names for place in layout.covered(name)]
    places = [*places_of(names), *(rim_of(scene.puzzle, name) for name in names if side_of(name))]
    if not places or _is_legible(layout, None, PHONE):
        return scene
    for margin in range(MARGIN, -1, -1):
        rows, cols = (
            range(max(0, min(*axis, side - 1) - margin), min(side, max(axis) + margin + 1))
            for axis, side in zip(zip(*places, strict=True), (layout.rows, layout.cols), strict=True)
        )
        if _is_legible(layout, (rows, cols), PHONE):
            break
    return replace(scene, window=None if (len(rows), len(cols)) == (layout.rows, layout.cols) else (rows, cols))


def tiles(scene: Scene, span: int = PHONE) -> list[Scene]:
    """A scene in the fewest pieces that can be read, row by row. Neighbours share a row or a column."""
    layout = Layout(scene.puzzle)
    whole = scene.window or (range(layout.rows), range(layout.cols))
    if _is_legible(layout, scene.window, span):
        return [scene]
    splits = product(*(range(1, max(2, len(lines) // 3 + 1)) for lines in whole))
    for down, across in sorted(splits, key=prod):
        windows = list(product(_strips(whole[0], down), _strips(whole[1], across)))
        if all(_is_legible(layout, window, span) for window in windows):
            return [replace(scene, window=window) for window in windows]
    return [scene]


def in_tiles(figure: Figure, span: int) -> list[Figure]:
    """The pieces of a large figure, each with a caption that says which it is."""
    pieces = tiles(figure.scene, span)
    if len(pieces) == 1:
        return [figure]
    windows = (piece.window for piece in pieces if piece.window)
    parts = (f"Rows {rows[0] + 1} to {rows.stop}, columns {cols[0] + 1} to {cols.stop}." for rows, cols in windows)
    return [Figure(piece, f"{figure.caption.rstrip('.')}. {part}") for piece, part in zip(pieces, parts, strict=True)]


def _strips(lines: range, pieces: int) -> Iterator[range]:
    gaps = len(lines) - 1
    return (lines[gaps * piece // pieces : gaps * (piece + 1) // pieces + 1] for piece in range(pieces))


def _is_legible(layout: Layout, window: Window | None, span: int) -> bool:
    paper, _, _, label_size = frame(layout, window)
    return max(paper.width, paper.height) <= span * min(label_size, layout.clue_size)


def _flat(part: object) -> list[str]:
    return [name for item in part for name in _flat(item)] if isinstance(part, list) else [str(part)]
