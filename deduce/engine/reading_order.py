"""Which named move a person would make next."""

from collections.abc import Iterator

from deduce.core.lattice import Place
from deduce.engine.position import Move, Position

ANYWHERE = 0
# (tier, distance): routine work nearby comes before trivial work far away, but harder work waits for all of it.
STAGES = (
    *((tier, distance) for distance in (2, 4, 8, ANYWHERE) for tier in (1, 2)),
    *((tier, distance) for tier in (3, 4) for distance in (2, 6, ANYWHERE)),
)


def next_move(position: Position, focus: Place | None) -> Move | None:
    """The easiest move near the last one. With no last one, the break-in."""
    if breach := position.breach():
        return breach
    if focus is None:
        return easiest_move(position)
    agenda = position.agenda
    for tasks in _stages(position, focus):
        if tasks := tasks & agenda.awake:
            for number in agenda.nearest_first(tasks, focus):
                if move := position.attempt(number):
                    return move
    return None


def easiest_move(position: Position) -> Move | None:
    """Of the moves in the lowest tier that has any, the one that makes most marks."""
    chore = next(position.moves(position.agenda.bookkeeping), None)
    return chore or max(position.easiest_moves(), key=lambda move: len(move.marks), default=None)


def _stages(position: Position, focus: Place) -> Iterator[int]:
    agenda = position.agenda
    yield agenda.bookkeeping
    for tier, distance in STAGES:
        if tasks := agenda.tiers[tier] & agenda.awake:
            yield tasks & agenda.within(focus, distance) if distance else tasks
