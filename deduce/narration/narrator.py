"""The one narrator behind every format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from deduce.core.trace import Entry, Picture, Step, Trace
from deduce.core.wording import uncapitalised
from deduce.drawing.scene import Scene, opening
from deduce.narration.brevity import STYLES, USUAL, Style, word_limit
from deduce.narration.ending import ending
from deduce.narration.figures import close_up, progress_figure, step_figure, tidied
from deduce.narration.outline import phases, worth_telling
from deduce.narration.paragraphs import Writer
from deduce.narration.sheet import Sheet
from deduce.narration.signposts import heading
from deduce.narration.telling import Teller, Told, mention
from deduce.narration.walkthrough import Detail, Figure, Passage, Section, Walkthrough, prose

_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


def narrate(trace: Trace, detail: Detail = "brief", code: int | None = None) -> Walkthrough:
    """`code` names a column of digits to read out at the end."""
    puzzle = trace.puzzle
    steps = worth_telling(trace) if detail == "brief" else dict(enumerate(trace.steps, 1))
    last = opening(puzzle).after(trace.steps)
    told = Walkthrough(
        title=_one_line(puzzle["title"]) or f"How to solve this {puzzle['name']} puzzle",
        byline=_byline(puzzle),
        rules=Section("The rules", tuple(_rules(trace, last))),
        phases=(),
        ending=tuple(ending(trace, steps.values(), last, code)),
    )
    limit = word_limit(trace)
    for style in STYLES if detail == "brief" else [None]:
        told = replace(told, phases=tuple(_phases(trace, steps, style)))
        if not limit or told.length <= limit:
            break
    return told


def retell(trace: Trace, steps: Told) -> tuple[Passage, ...]:
    """Some of a trace's steps, by number."""
    return Writer(trace, steps, USUAL).write(steps)


def tell(step: Step, scene: Scene, techniques: Mapping[str, Entry]) -> Passage:
    """One step with its cases and its picture. The scene is the grid before it."""
    passage = Teller(scene.puzzle, techniques).tell({1: step}, Sheet(scene))
    if step.cases:
        return passage
    figure = step_figure(scene.showing(step), passage.prose, techniques[step.technique]["title"])
    return replace(passage, figures=(figure,))


def _one_line(text: str) -> str:
    """Someone else's words, with nothing in them that a terminal would act on."""
    return _CONTROLS.sub(" ", text).strip()


def _byline(puzzle: Picture) -> str:
    author = _one_line(puzzle["author"])
    return f"{puzzle['name']}, {puzzle['cols']}x{puzzle['rows']}" + (f", by {author}" if author else "")


def _rules(trace: Trace, last: Scene) -> Iterator[Passage]:
    puzzle = trace.puzzle
    yield Passage(prose(puzzle["credit"]), tuple(map(prose, puzzle["rules"])))
    for note in puzzle["notes"]:
        yield Passage(prose("Note: ", _one_line(note)))
    naming = "Row 2, column 3 is written r2c3."
    if puzzle["loop"] == "corners":
        naming += " A corner takes the name of the cell whose top left it is, so r2c3-r2c4 is the top of r2c3."
    elif puzzle["loop"]:
        naming += " The step from there to the next cell on the right is r2c3-r2c4."
    figures = [Figure(opening(puzzle), "The puzzle.")]
    if worked := trace.worked:
        naming += f" On the solved grid, {uncapitalised(worked['text'])}"
        solved = replace(tidied(last), clues=frozenset(worked["clues"]), witness=worked["witness"])
        figures.append(Figure(close_up(solved), "The solved grid, with that clue picked out."))
    yield Passage(prose(naming), figures=tuple(figures))


def _phases(trace: Trace, steps: Told, style: Style | None) -> Iterator[Section]:
    writer = Writer(trace, steps, style)
    parts = list(phases(trace.puzzle, steps, trace.techniques))
    for number, part in enumerate(parts, 1):
        before = writer.sheet.scene()
        passages = writer.write(part)
        if number < len(parts) and passages and not passages[-1].figures:
            figure = progress_figure(before, writer.sheet.scene(), number)
            passages += (Passage(figures=(figure,)),)
        yield Section(f"{number}. {_title(trace, part, number, len(parts))}", passages)


def _title(trace: Trace, part: Told, number: int, count: int) -> str:
    if number == 1:
        return "The break-in"
    where = "The finish" if number == count and trace.status == "solved" else heading(trace.puzzle, [*part.values()])
    hardest = max(part.values(), key=lambda step: step.tier)
    return f"{where} ({mention(trace.techniques[hardest.technique]).text})" if hardest.tier > 2 else where
