"""Whether a draft has one solution, and if not, why not and how far it is from done."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.grid import Grid
from deduce.core.layer import is_single
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Fact
from deduce.core.wording import Vocabulary, capitalised, counted, listed
from deduce.drawing.scene import Scene, opening
from deduce.engine.solver import Progress
from deduce.narration.figures import tidied
from deduce.narration.signposts import clue_label
from deduce.narration.walkthrough import Figure
from deduce.oracle.blame import conflict, pivotal
from deduce.oracle.oracle import PATIENCE, Oracle, Solution, Undecided
from deduce.setting.erasing import erasable
from deduce.setting.survey import MOST_COUNTED, Meter, Survey, by_techniques
from deduce.solving.explaining import differing, picture_of, solution_of

LISTED = 12
"""The text names this many places; the picture and the JSON have them all."""
GLANCE = PATIENCE / 4
"""The oracle's patience for a first try, and for whatever goes beyond the verdict and its cause."""


@dataclass(frozen=True)
class Check:
    status: Literal["unique", "multiple", "none", "budget"]
    text: str
    scene: Scene
    conflict: tuple[str, ...] = ()
    """Clues that cannot all hold, even with every other clue silenced. None of them can be left out."""
    differ: tuple[str, ...] = ()
    """Where two of the solutions differ."""
    redundant: tuple[str, ...] = ()
    """Clues that can each be silenced with the solution staying unique."""
    suspects: tuple[str, ...] = ()
    """Clues that can each be silenced to give the puzzle a solution."""
    untried: tuple[str, ...] = ()
    """What the budget left in doubt: clues that may be redundant or needless in the conflict, or places."""
    places: int = 0
    """How many cells, segments and the like a solution decides."""
    settled: int = 0
    """How many of them are the same in every solution."""
    free: tuple[str, ...] = ()
    """Those that are not."""
    solutions: int = 0
    exact: bool = True
    """False if there may be more solutions than were counted."""
    solution: Mapping[str, Any] | None = None
    """One of them, as a trace gives it."""
    figures: tuple[Figure, ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        lists = ("conflict", "differ", "redundant", "suspects", "untried", "free")
        others = ("text", "places", "settled", "solutions", "exact", "solution")
        names = {key: list(getattr(self, key)) for key in lists}
        return {"status": self.status, **names, **{key: getattr(self, key) for key in others}}


def check(puzzle: Puzzle, *, progress: Progress | None = None) -> Check:
    """Count a puzzle's solutions: none, one or several. Marks on it are ignored."""
    board = catalogue.board_of(puzzle)
    places = sum(not layer.derived for layer in board.layers)
    scene, meter = opening(picture_of(Grid(board))), Meter(progress, places)
    found: list[Solution] | None = None
    with Oracle(board, patience=GLANCE, tick=meter.tick) as oracle:
        with suppress(Undecided):
            found = oracle.solutions()
        if found is None or len(found) > 1:
            # The oracle is far quicker on what techniques leave, but cannot silence clues there.
            if (forced := by_techniques(board, meter)) is None:
                found = []
            else:
                with Oracle(board, forced, patience=PATIENCE, tick=meter.tick) as narrowed:
                    try:
                        found = found or narrowed.solutions()
                    except Undecided:
                        return _undecided(with_marks(scene, board, forced), board, forced, places)
                    if len(found) > 1:
                        return replace(_ambiguous(scene, narrowed, found, meter), places=places)
        verdict = _unique(scene, oracle, found[0], meter) if found else _impossible(scene, oracle, meter)
    return replace(verdict, places=places, settled=places if found else 0)


def with_marks(scene: Scene, board: Board, masks: Sequence[int]) -> Scene:
    known = ((name, layer, mask) for name, layer, mask in zip(board.names, board.layers, masks, strict=True))
    return replace(scene, marks={name: layer.values_in(mask) for name, layer, mask in known if layer.every & ~mask})


def labels(scene: Scene, clues: Sequence[str], joint: str = "and") -> str:
    named = [clue_label(scene.puzzle, clue) for clue in clues[:LISTED]]
    return listed(named + [counted(len(clues) - LISTED, "other")] * (len(clues) > LISTED), joint)


def _undecided(scene: Scene, board: Board, forced: Sequence[int], places: int) -> Check:
    settled = sum(is_single(mask) for mask, layer in zip(forced, board.layers, strict=True) if not layer.derived)
    text = f"The search for solutions ran out of budget. Named techniques settle {settled} of the {places} places."
    figure = Figure(scene, "The marks that named techniques give.")
    return Check("budget", text, scene, places=places, settled=settled, exact=False, figures=(figure,))


def _impossible(scene: Scene, oracle: Oracle, meter: Meter) -> Check:
    oracle.patience = PATIENCE / 2
    suspects = pivotal(oracle, report=meter).needed
    oracle.patience = PATIENCE * 3 / 4
    needed, untried = conflict(oracle, report=meter)
    clues = [clue for clue in oracle.switches if clue in needed or clue in untried]
    untried = [clue for clue in untried if clue not in suspects]
    named = capitalised(labels(scene, clues))
    if not clues:
        cause = "The layout alone breaks the rules, whatever the clues say."
    elif len(clues) == 1:
        cause = f"{named} cannot be met, even with every other clue silenced."
    else:
        cause = f"{named} cannot {'both' if len(clues) == 2 else 'all'} hold, even with every other clue silenced."
    if untried:
        cause += f" The budget ran out before {len(untried)} of them were shown to be needed for that."
    if 0 < len(suspects) < len(clues):
        cause += f" If there is just one slip, look first at {labels(scene, suspects, 'or')}: silencing "
        cause += f"{'it' if len(suspects) == 1 else 'any one of those'} gives a solution."
    scene = replace(scene, wrong=frozenset(clues))
    found = Check("none", f"The puzzle has no solution. {cause}", scene, tuple(clues), suspects=tuple(suspects))
    return replace(found, untried=tuple(untried), figures=(Figure(scene, "The clues that conflict."),))


def _unique(scene: Scene, oracle: Oracle, solution: Solution, meter: Meter) -> Check:
    board = oracle.board
    oracle.patience = PATIENCE * 2
    needed, untried = pivotal(oracle, solution, meter)
    erased, unasked = erasable(board, solution, oracle.patience, meter.tick)
    redundant = [clue for clue in oracle.switches if clue not in needed and clue not in untried] + erased
    untried += unasked
    named = labels(scene, redundant)
    if len(redundant) > 1:
        spare = f" It still would if any one of {len(redundant)} clues were silenced, though perhaps not two: {named}."
    else:
        spare = f" It still would if {named} were silenced." if redundant else " Every clue is needed." * (not untried)
    if untried:
        spare += f" The budget ran out with {counted(len(untried), 'clue')} still to try."
    if "?" in board.puzzle.clues.values() and not redundant:
        spare += " Those with no number are part of the layout, and were not tried."
    oracle.patience = GLANCE
    survey = Survey(oracle, [solution])
    survey.narrow([var for var, layer in enumerate(board.layers) if layer.anchor == "outside"])
    answer = [survey.allowed[var] if board.layers[var].derived else mask for var, mask in enumerate(solution)]
    scene = replace(scene, clues=frozenset(redundant))
    return Check(
        "unique",
        f"The puzzle has exactly one solution.{spare}",
        scene,
        redundant=tuple(redundant),
        untried=tuple(untried),
        solutions=1,
        solution=solution_of(board, answer),
        figures=(Figure(scene, "The puzzle, with any clues that could go picked out."),),
    )


def _ambiguous(scene: Scene, oracle: Oracle, solutions: list[Solution], meter: Meter) -> Check:
    board, survey = oracle.board, Survey(oracle, solutions, meter)
    by_logic = len(survey.fixed)
    for ask, patience in ((survey.settle, PATIENCE / 2), (survey.count, GLANCE / 2), (survey.narrow, GLANCE / 2)):
        oracle.patience = patience
        ask()
    differ, free = differing(board, *solutions), [board.names[var] for var in survey.free]
    untried = [board.names[var] for var in sorted({*survey.places} - {*survey.fixed, *survey.free})]
    text = f"The puzzle has more than one solution: {survey.how_many()}. They agree on {survey.share()}"
    text += (
        f"; named techniques find {'all of those' if by_logic == len(survey.fixed) else by_logic}."
        if survey.fixed
        else "."
    )
    if untried:
        text += f" The budget ran out with {counted(len(untried), 'other place')} still to try."
    if len(free) <= LISTED:
        words = Vocabulary.of(scene.puzzle)
        one, other = (words.say(Fact(at, (values[side],)) for at, values in differ.items()) for side in (0, 1))
        text += f" In one, {one}. In {'the other' if len(survey.solutions) == 2 else 'another'}, {other}."
    agreed = with_marks(scene, board, survey.allowed)
    # On a draft that is mostly free, picking those places out would bury the few marks.
    if picked := 2 * len(free) < len(survey.places):
        agreed = replace(agreed, wrong=frozenset(free))
    figures = (
        Figure(agreed, f"What all solutions agree on. The free places are {'picked out' if picked else 'the rest'}."),
        Figure(tidied(with_marks(scene, board, solutions[0])), "One of the solutions."),
    )
    return Check(
        "multiple",
        text,
        replace(agreed, wrong=frozenset(differ)),
        differ=tuple(differ),
        untried=tuple(untried),
        settled=len(survey.fixed),
        free=tuple(free),
        solutions=min(len(survey.solutions), MOST_COUNTED),
        exact=survey.is_counted,
        solution=solution_of(board, solutions[0]),
        figures=figures,
    )
