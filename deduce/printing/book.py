"""A booklet: the rules, the puzzles from easy to hard, hints in three stages, solutions and walkthroughs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from deduce.core.puzzle import Puzzle
from deduce.core.trace import Status
from deduce.core.wording import counted, listed
from deduce.drawing.scene import Scene, opening
from deduce.editing.editor import edit
from deduce.editing.publishing import specimen_for
from deduce.engine.solver import Progress
from deduce.grading.grade import grade
from deduce.narration.figures import tidied
from deduce.narration.narrator import narrate
from deduce.narration.walkthrough import Figure, Passage, Section, Span, figures_in, prose
from deduce.printing import blocks
from deduce.printing.blocks import HEIGHT, MM, SMALLEST_TYPE, WIDTH, heading, paragraph
from deduce.printing.bottlenecks import Bottleneck, bottlenecks
from deduce.printing.typesetter import Block, Paper, pdf
from deduce.solving.explaining import explain

TO_SOLVE, TO_PENCIL_IN, CRAMPED, TO_CHECK = 10 * MM, 13 * MM, 5 * MM, 4.5 * MM
"""The side of a cell: for marks, for candidates, the least that a pencil can use, and in a solution."""
PENCIL_SPAN = 45
"""As `framing.PRINT`, for the pieces of a grid that is too large for a page."""
NAMING = "Row 2, column 3 is r2c3."
CORNERS = "Where the loop joins corners, a corner takes the name of the cell whose top left it is."


@dataclass(frozen=True)
class Chapter:
    """All that a booklet says of one puzzle."""

    score: float
    level: int
    rules: Section
    puzzle: Scene
    solution: Scene
    hints: tuple[Bottleneck, ...]
    walkthrough: tuple[Section, ...]


def chapter(puzzle: Puzzle, walkthrough: bool = False, progress: Progress | None = None) -> Chapter | Status:
    """A puzzle that is not solved has only its status. A solver's marks are not printed."""
    trace = explain(puzzle := replace(puzzle, marks={}), progress=progress)
    if trace.status != "solved":
        return trace.status
    graded = grade(puzzle, progress=progress)
    if graded.score is None or graded.level is None:
        return graded.status
    edited, picture = edit(puzzle, trace, progress=progress), trace.puzzle
    rules = Passage(prose(picture["credit"]), tuple(map(prose, picture["rules"])))
    name = f"{picture['name']} with {listed(puzzle.rules).replace('-', ' ')}" if puzzle.rules else picture["name"]
    solved = tidied(opening(picture).after(trace.steps))
    return Chapter(
        graded.score,
        graded.level,
        Section(name, (rules, *filter(None, [specimen_for(puzzle)]))),
        opening(picture),
        replace(solved, marks={at: left for at, left in solved.marks.items() if len(left) == 1}),
        tuple(bottlenecks(edited)),
        narrate(edited, "key").phases if walkthrough else (),
    )


def book(title: str, chapters: Iterable[Chapter], paper: Paper = "a4") -> bytes:
    ordered = sorted(chapters, key=lambda each: each.score)
    parts = (_front(title, ordered), _rules(ordered), _puzzles(ordered), _hints(ordered), _answers(ordered))
    return pdf(title, (block for part in parts for block in part), paper)


def _front(title: str, chapters: Sequence[Chapter]) -> Iterator[Block]:
    order = ", from the easiest to the hardest" * (len(chapters) > 1)
    yield {"kind": "title", "text": title, "byline": counted(len(chapters), "puzzle") + order}
    yield {"kind": "contents", "puzzles": [_label(number, each) for number, each in enumerate(chapters, 1)]}


def _rules(chapters: Sequence[Chapter]) -> Iterator[Block]:
    yield heading("Rules", 1)
    corners = [CORNERS] if any(each.puzzle.puzzle["loop"] == "corners" for each in chapters) else []
    yield paragraph(prose(" ".join(["Each puzzle has one solution, and logic alone leads to it.", NAMING, *corners])))
    for rules in _genres(chapters):
        yield {"kind": "together", "blocks": list(blocks.sections([rules], 2))}


def _genres(chapters: Sequence[Chapter]) -> Iterator[Section]:
    """A puzzle states only the rules that its clues use, so a genre's are gathered from all of its puzzles."""
    for name in dict.fromkeys(each.rules.title for each in chapters):
        own = {at: each.rules.passages for at, each in enumerate(chapters, 1) if each.rules.title == name}
        stated, *examples = next(iter(own.values()))
        items = []
        for item in dict.fromkeys(item for passages in own.values() for item in passages[0].items):
            users = [str(number) for number, passages in own.items() if item in passages[0].items]
            items.append(item if len(users) == len(own) else prose(item, f" (In no. {listed(users)}.)"))
        said = replace(stated, items=tuple(items))
        for example in examples:  # Its picture stands beside the rules.
            said = replace(said, closing=example.prose, figures=example.figures)
        yield Section(name, (said,))


def _puzzles(chapters: Sequence[Chapter]) -> Iterator[Block]:
    yield heading("Puzzles", 1, new_page=True)
    cards = [
        _label(number, each) | {"notes": each.puzzle.puzzle["notes"], "picture": picture, "is-first": not piece}
        for number, each in enumerate(chapters, 1)
        for piece, picture in enumerate(_to_solve(each.puzzle))
    ]
    yield {"kind": "puzzles", "cards": cards}


def _to_solve(scene: Scene) -> list[Block]:
    """A wide grid is turned on its side, and one that is still too large comes in pieces."""
    figure = Figure(scene, "The puzzle.")
    cell = TO_PENCIL_IN if 1 in scene.puzzle["layers"].get("cell", ()) else TO_SOLVE
    whole = blocks.picture(figure, cell)
    if whole["cell"] < 0.75 * cell and scene.puzzle["cols"] > scene.puzzle["rows"]:
        whole = blocks.picture(figure, cell, (HEIGHT, WIDTH)) | {"turned": True}
    if whole["cell"] >= CRAMPED and round(whole["type"], 3) >= SMALLEST_TYPE:
        return [whole | {"caption": ""}]
    return blocks.pictures(figure, cell, PENCIL_SPAN)


def _hints(chapters: Sequence[Chapter]) -> Iterator[Block]:
    """Each stage has pages of its own, so that looking up one does not show the next."""
    hints = [
        [(Span(f"{number}{letter}", "mark"), hint) for letter, hint in zip(ascii_lowercase, each.hints, strict=False)]
        for number, each in enumerate(chapters, 1)
    ]
    yield heading("First hints: where to look", 1, new_page=True)
    yield paragraph(prose("A puzzle's hints come in the order of the solve. If one is not enough, find it again by "
                          "its number among the second hints, and then the third."))  # fmt: skip
    yield {"kind": "index", "groups": [[(name.text, hint.where) for name, hint in group] for group in hints]}
    yield heading("Second hints: which technique", 1, new_page=True)
    yield {"kind": "index", "groups": [[(name.text, hint.which) for name, hint in group] for group in hints]}
    yield heading("Third hints: the step", 1, new_page=True)
    steps = [
        replace(hint.step, prose=prose(name, "\u2002", hint.step.prose)) for group in hints for name, hint in group
    ]
    yield from blocks.key(figures_in([Section("", tuple(steps))]))
    yield from blocks.cards(steps)


def _answers(chapters: Sequence[Chapter]) -> Iterator[Block]:
    yield heading("Solutions", 1, new_page=True)
    figures = (Figure(each.solution, _name(number, each)) for number, each in enumerate(chapters, 1))
    yield {"kind": "gallery", "pictures": [tile for figure in figures for tile in blocks.pictures(figure, TO_CHECK)]}
    if any(each.walkthrough for each in chapters):
        yield heading("Walkthroughs", 1, new_page=True)
        yield from blocks.key(figures_in(section for each in chapters for section in each.walkthrough))
        for number, each in enumerate(chapters, 1):
            yield heading(_name(number, each), 2)
            yield from blocks.sections(each.walkthrough, 3)


def _name(number: int, each: Chapter) -> str:
    return f"No. {number}: {each.puzzle.puzzle['title'] or each.rules.title}"


def _label(number: int, each: Chapter) -> Block:
    picture = each.puzzle.puzzle
    return {
        "number": number,
        "title": picture["title"],
        "author": picture["author"],
        "genre": each.rules.title,
        "size": f"{picture['cols']}\N{MULTIPLICATION SIGN}{picture['rows']}",
        "level": each.level,
    }
