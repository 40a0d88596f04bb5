"""From a trace to its walkthrough, by way of the editor."""

from collections.abc import Iterable

from deduce import catalogue
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Trace
from deduce.editing.editor import edit
from deduce.engine.solver import Progress
from deduce.explaining import explain
from deduce.formats.example import pose
from deduce.narration.narrator import narrate
from deduce.narration.walkthrough import Detail, Walkthrough


def walkthrough(
    puzzle: Puzzle,
    trace: Trace,
    detail: Detail = "brief",
    *,
    code: int | None = None,
    without: Iterable[str] = (),
    progress: Progress | None = None,
) -> Walkthrough:
    told = trace if detail == "full" else edit(puzzle, trace, without, progress)
    return narrate(told, detail, code, specimen_for(puzzle))


def specimen_for(puzzle: Puzzle) -> Trace | None:
    """A hybrid has none, as its genre's would break the further rules."""
    example = catalogue.genre_named(puzzle.genre).specimen
    return explain(small) if example and not puzzle.rules and (small := pose(example)) != puzzle else None
