"""The solve made again by someone who knows where it leads, and writes down only what the next mark needs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.layer import PENCIL, Mark
from deduce.core.phrase import Phrase
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Technique
from deduce.core.trace import Step, Trace
from deduce.editing.chains import tightened
from deduce.editing.cruxes import Cruxes
from deduce.editing.leads import Lead, Scout, Wanted
from deduce.editing.tidying import gathered, pruned
from deduce.engine.position import Position
from deduce.engine.solver import Progress
from deduce.engine.tracer import Proof, Tracer
from deduce.oracle.audit import as_mark
from deduce.solving.explaining import glossary

NEARBY = 4
"""How many rows and columns a thread may stray from its last mark."""
SHORT = 3
"""How many waves a lead may take that is preferred for being nearby."""
FAIR = 7.0
"""A lead nearby that costs no more than this is taken without looking elsewhere."""
THREAD = 1.0
"""What it saves a reader if a lead starts from the marks just made."""
ENCORE = 1.2
"""The same if it is the last step's argument over again."""


def edit(puzzle: Puzzle, trace: Trace, without: Iterable[str] = (), progress: Progress | None = None) -> Trace:
    """The same solve as its setter would tell it. Every step is still a proof, and none is harder than the trace's."""
    steps = trace.steps
    if trace.status == "solved":
        dropped = set(map(catalogue.lesson_named, without))
        techniques = [
            technique
            for name, technique in catalogue.techniques().items()
            if technique not in dropped and (technique.tier <= 2 or name in trace.techniques)
        ]
        steps = tuple(Editor(catalogue.board_of(puzzle), techniques, steps).retraced(progress))
    entries = glossary(steps)
    steps = gathered(pruned(steps, entries, trace.status), entries)
    return replace(trace, steps=steps, techniques=glossary(steps))


class Editor:
    def __init__(self, board: Board, techniques: Iterable[Technique], steps: Sequence[Step]) -> None:
        self.position = Position(board, techniques)
        self.grid, self.agenda = self.position.grid, self.position.agenda
        self._scout = Scout(self.position, Tracer(self.grid))
        self._cruxes = Cruxes(self._scout, steps)
        facts = (fact for step in steps for fact in step.conclusions)
        self._answers = dict(as_mark(board, fact) for fact in facts if len(fact.values) == 1)
        self._just_marked: set[int] = set()
        self._idea = Phrase()

    def retraced(self, progress: Progress | None) -> Iterator[Step]:
        yield from self._made([])
        aims = self._aims()
        total = sum(map(len, aims))
        for aim in aims:
            wanted = partial(self._settles, aim)
            while aim:
                yield from self._made([link.proof for link in self._lead(wanted).links])
                for each in aims:
                    each -= {var for var in self._just_marked if self.grid[var] == self._answers.get(var)}
                if progress:
                    progress(total - sum(map(len, aims)), total)

    def _aims(self) -> list[set[int]]:
        """What is written in cells comes first, then the loop, then cells left blank. Crosses are only ever a means."""
        aims: list[set[int]] = [set(), set(), set()]
        for var, value in self._answers.items():
            layer = self.grid.board.layers[var]
            is_blank, is_segment = bool(value & layer.unmarked), layer.anchor == "edge"
            if self.grid[var] != value and layer.kind != "visit" and not (is_blank and is_segment):
                aims[2 if is_blank else is_segment].add(var)
        return aims

    def _settles(self, aim: set[int], marks: Sequence[Mark]) -> bool:
        return any(var in aim and self.grid[var] & mask & ~PENCIL == self._answers[var] for var, mask in marks)

    def _lead(self, wanted: Wanted) -> Lead:
        scout, routine = self._scout, self._cruxes.routine
        if self._scout.focus:
            nearby = routine & (self.agenda.stirred | self.agenda.within(self._scout.focus, NEARBY))
            lead = min(scout.leads(nearby, wanted, depth=SHORT), key=self._burden, default=None)
            if lead and (lead := scout.polished(lead, wanted)).cost <= FAIR:
                return lead
        return self._cruxes.lead(wanted, self._burden)

    def _burden(self, lead: Lead) -> float:
        marks = lead.links[-1].proof.marks
        if not self._scout.focus:
            return lead.cost / len(marks)
        follows_on = any(not self._just_marked.isdisjoint(link.proof.premises) for link in lead.links)
        is_encore = len(lead.links) == 1 and lead.links[0].proof.step.idea == self._idea
        return lead.cost + self._scout.stride(marks) - max(THREAD * follows_on, ENCORE * is_encore)

    def _made(self, proofs: list[Proof]) -> Iterator[Step]:
        """Write these down, each with the last candidates that it uses or leaves, and do the bookkeeping."""
        grid, start = self.grid, self.grid.checkpoint()
        self.agenda.stirred = 0
        yield from self._chores()
        for proof in proofs:
            yield from self._singles(proof.premises)
            if any(grid[var] & ~mask for var, mask in proof.marks):
                yield self._written(tightened(self._scout, proof, self._cruxes.routine))
            yield from self._singles(dict(proof.marks))
            yield from self._chores()
        self._just_marked = set(grid.removed_since(start))

    def _singles(self, variables: Iterable[int]) -> Iterator[Step]:
        for var in variables:
            if self.grid[var] == self._answers.get(var, 0) | PENCIL and (single := self._scout.single(var)):
                yield self._written(single)

    def _written(self, proof: Proof) -> Step:
        self.position.mark(proof.marks)
        self._idea = proof.step.idea
        if self.grid.board.layers[var := proof.marks[-1][0]].anchor != "outside":
            self._scout.focus = self.grid.board.places[var]
        return proof.step

    def _chores(self) -> Iterator[Step]:
        while chore := next(self.position.moves(self.agenda.bookkeeping), None):
            yield self._scout.tracer.write(chore).step
            self.position.mark(chore.marks)
