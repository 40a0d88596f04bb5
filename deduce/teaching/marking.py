"""Checking a solver's marks against the solution. Nothing found here ever feeds a step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from deduce import catalogue
from deduce.core.grid import Grid
from deduce.core.layer import Mark
from deduce.core.puzzle import Puzzle
from deduce.drawing.scene import Scene, opening
from deduce.engine.position import Position
from deduce.formats.marks import as_masks
from deduce.oracle.oracle import Oracle
from deduce.solving.explaining import picture_of

Standing = Literal["no-solution", "several-solutions", "mistakes", "finished", "under-way"]


class Marking(NamedTuple):
    standing: Standing
    mistakes: tuple[str, ...] = ()


def scene_of(puzzle: Puzzle, grid: Grid | None = None) -> Scene:
    """A puzzle with its marks. Pass its unmarked grid if there is one at hand."""
    grid = grid or Grid(catalogue.board_of(puzzle))
    scene, board = opening(picture_of(grid)), grid.board
    written = {board.names[var]: board.layers[var].values_in(mask) for var, mask in as_masks(board, puzzle.marks)}
    return replace(scene, marks={**scene.marks, **written})


def mark_work(position: Position, marks: Sequence[Mark]) -> Marking:
    """Judge marks against the puzzle of a position that has none yet. The position is left as it was."""
    grid, board = position.grid, position.grid.board
    if position.breach():
        return Marking("no-solution")
    start = position.save()
    possible = position.rush()
    solution, finished = list(grid.masks), not position.unsettled()
    position.restore(start)
    if not possible:
        return Marking("no-solution")
    if finished:
        wrong = [var for var, mask in marks if not solution[var] & mask]
    else:
        with Oracle(board, solution) as oracle:
            found = oracle.solutions()
            if len(found) != 1:
                return Marking("several-solutions" if found else "no-solution")
            solution = found[0]
            wrong = [
                var
                for var, mask in marks
                # A derived mark, such as a letter that the puzzle leaves open, may be right in more ways than one.
                if not solution[var] & mask and not (board.layers[var].derived and oracle.solve(marks=[(var, mask)]))
            ]
    if wrong:
        return Marking("mistakes", tuple(board.names[var] for var in sorted(wrong)))
    written = dict(marks)
    missing = (var for var in position.unsettled() if written.get(var) != solution[var])
    done = all(solution[var] & board.layers[var].unmarked for var in missing)
    return Marking("finished" if done else "under-way")
