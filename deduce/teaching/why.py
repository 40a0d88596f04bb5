"""Only the steps that one cell rests on."""

from deduce.core.errors import InputError
from deduce.core.lattice import cell_name, lattice, place_of
from deduce.core.trace import Picture, Trace
from deduce.core.wording import VISIT, counted
from deduce.narration.dependence import rests_on
from deduce.narration.narrator import retell
from deduce.narration.walkthrough import Passage, prose


def marks_of(puzzle: Picture, name: str) -> list[str]:
    """What there is to decide at a cell, a segment or a letter. The first is its standard name."""
    rows, cols, on_corners = puzzle["rows"], puzzle["cols"], puzzle["loop"] == "corners"
    if name.strip().upper() in puzzle["letters"]:
        return [name.strip().upper()]
    places = sorted(place_of(part) or (-1, -1) for part in name.strip().lower().removeprefix(VISIT).split("-"))
    nodes = lattice(rows + on_corners, cols + on_corners)
    segments = {
        f"{nodes.names[node]}-{nodes.names[other]}": {nodes.places[node], nodes.places[other]}
        for node in (nodes.cells if puzzle["loop"] else ())
        for other in nodes.neighbours[node]
        if node < other
    }
    if (standard := "-".join(cell_name(*place) for place in places)) in segments:
        return [standard]
    (row, col), *more = places
    if more or lattice(rows, cols).at(row, col) is None:
        raise InputError(f"{name[:40]!r} is not in this puzzle, whose cells run from r1c1 to r{rows}c{cols}")
    corners = {(row + down, col + right) for down in (0, 1) for right in (0, 1)}
    around = [name for name, ends in segments.items() if (ends <= corners if on_corners else (row, col) in ends)]
    return [standard, VISIT + standard, *around]


def why(trace: Trace, name: str) -> tuple[Passage, ...]:
    """The steps behind a cell, a segment or a letter, told with a sentence to introduce them."""
    names = marks_of(trace.puzzle, name)
    steps = {number: step for number, step in rests_on(trace.steps, names).items() if step.conclusions}
    if steps:
        opening = (
            f"What is known about {names[0]} rests on {len(steps)} of the solve's {counted(len(trace.steps), 'step')}."
        )
    elif trace.puzzle["givens"].keys() & set(names):
        opening = f"{names[0]} is given: no step is needed."
    else:
        opening = f"No step settles {names[0]}."
    return (Passage(prose(opening, _CAVEATS.get(trace.status, ""))), *(retell(trace, steps) if steps else ()))


_CAVEATS = {
    "contradiction": " The puzzle has no solution.",
    "ambiguous": " The puzzle has more than one solution.",
    "stuck": " Logic ran out before the puzzle was solved.",
    "budget": " The budget ran out before the puzzle was solved.",
}
