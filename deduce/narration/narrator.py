"""The one narrator behind every format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from deduce.core.dependence import sources
from deduce.core.trace import Entry, Picture, Step, Trace
from deduce.core.wording import Vocabulary
from deduce.drawing.scene import Scene, opening
from deduce.narration.beats import Beat, Script
from deduce.narration.ending import ending
from deduce.narration.figures import progress_figure, step_figure
from deduce.narration.guide import Guide
from deduce.narration.outline import Outline
from deduce.narration.paragraphs import Writer
from deduce.narration.sheet import Sheet
from deduce.narration.telling import Teller
from deduce.narration.walkthrough import Detail, Figure, Passage, Section, Walkthrough, prose

_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


def narrate(
    trace: Trace, detail: Detail = "brief", code: int | None = None, specimen: Passage | None = None
) -> Walkthrough:
    """`code` names a column of digits to read out at the end. `specimen` works the rules on another grid."""
    puzzle = trace.puzzle
    conventions = _conventions(trace) if detail == "brief" else ()
    return Walkthrough(
        title=_one_line(puzzle["title"]) or f"How to solve this {puzzle['name']} puzzle",
        byline=_byline(puzzle),
        rules=Section("The rules", (*_rules(puzzle, specimen), *conventions)),
        phases=tuple(_phases(trace, detail)),
        ending=tuple(ending(trace, detail, opening(puzzle).after(trace.steps), code)),
    )


def tell(step: Step, scene: Scene, techniques: Mapping[str, Entry]) -> Passage:
    """One step with its cases and its picture. The scene is the grid before it."""
    passage = Teller(scene.puzzle, techniques).tell(Beat([step], steps={1: step}), Sheet(scene))
    if step.cases:
        return passage
    figure = step_figure(replace(passage, scene=scene.showing(step)), techniques[step.technique]["title"])
    return replace(passage, figures=(figure,))


def _one_line(text: str) -> str:
    """Someone else's words, with nothing in them that a terminal would act on."""
    return _CONTROLS.sub(" ", text).strip()


def _byline(puzzle: Picture) -> str:
    author = _one_line(puzzle["author"])
    return f"{puzzle['name']}, {puzzle['cols']}x{puzzle['rows']}" + (f", by {author}" if author else "")


def _rules(puzzle: Picture, specimen: Passage | None) -> Iterator[Passage]:
    yield Passage(prose(puzzle["credit"]), tuple(map(prose, puzzle["rules"])))
    if specimen:
        yield specimen
    for note in puzzle["notes"]:
        yield Passage(prose("Note: ", _one_line(note)))
    naming = "Here is the puzzle. Row 2, column 3 is r2c3."
    if puzzle["loop"] == "corners":
        naming += " A corner takes the name of the cell whose top left it is, so r2c3-r2c4 is the top of r2c3."
    yield Passage(prose(naming), figures=(Figure(opening(puzzle), "The puzzle."),))


def _conventions(trace: Trace) -> Iterator[Passage]:
    """The standing rules whose marks the pictures show and the words pass over."""
    script, words = Script(trace.puzzle, trace.techniques), Vocabulary.of(trace.puzzle)
    behind = sources(trace.steps)
    used = {number for number, step in enumerate(trace.steps, 1) if not script.is_chore(step)}
    for number in reversed(behind):
        used.update(earlier for earlier, _ in behind[number] if number in used)
    steps = (inner for number in sorted(used) for inner in trace.steps[number - 1].walk())
    chores = dict.fromkeys(step.technique for step in steps if script.is_chore(step))
    if said := [words.adapted(trace.techniques[name]["summary"]) for name in chores]:
        yield Passage(prose("Some bookkeeping is left to the pictures. ", " ".join(said)))


def _phases(trace: Trace, detail: Detail) -> Iterator[Section]:
    writer = Writer(trace, verbatim=detail == "full")
    outline = Outline(trace, writer.teller.script, writer.beats(dict(enumerate(trace.steps, 1))))
    guide, parts = Guide(writer, outline), list(outline.parts())
    for number, part in enumerate(parts, 1):
        writer.teller.start_afresh()
        before = writer.sheet.scene()
        passages = list(guide.write(part, number)) if detail == "key" else writer.write(part.beats)
        if number < len(parts) and not passages[-1].figures:
            figure = progress_figure(
                guide.pictured if detail == "key" else before, writer.sheet.scene(), f"After part {number}."
            )
            passages.append(Passage(figures=(figure,)))
        yield Section(f"{number}. {part.title}", tuple(passages))
