"""The hard steps of a trace: which of them the answer needs, and making one again on another grid."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from operator import or_

from deduce.core.layer import Mark
from deduce.core.trace import Fact, Step
from deduce.editing.leads import Find, Lead, Scout, Wanted
from deduce.engine.supposition import Supposition, refutation
from deduce.engine.tracer import Proof
from deduce.oracle.audit import as_mark

ROUTINE = 2
"""The highest tier of a routine step."""
PATIENCE = 6
"""A hard step is dropped if its marks come by themselves within this many later ones."""
DETOUR = 40
"""How many idle moves a what-if may make when it is followed again."""


class Cruxes:
    def __init__(self, scout: Scout, steps: Sequence[Step]) -> None:
        self._scout, self._grid, self._steps = scout, scout.grid, steps
        self.routine = scout.position.agenda.up_to(ROUTINE)
        self._needed = self._without_the_idle([step for step in steps if step.tier > ROUTINE])

    def lead(self, wanted: Wanted, burden: Callable[[Lead], float]) -> Lead:
        """The best way to a wanted mark anywhere, by as few hard steps as it takes."""
        lead = min(self._scout.leads(self.routine, wanted, self._next), key=burden)
        taken = [link.proof.step for link in lead.links if not link.task]
        return self._scout.polished(lead, wanted, partial(self._among, taken))

    def _next(self) -> Find | None:
        """For when routine moves run out. The trace's first step that is still news always has its premises."""
        return self._among(self._needed) or self._among(self._steps)

    def _among(self, steps: Iterable[Step]) -> Find | None:
        return next((self._redo(step) for step in steps if self._is_news(step)), None)

    def _redo(self, step: Step) -> Find | None:
        """A named step is looked for afresh, so that it speaks of the grid as it stands."""
        marks = self._marks(step.conclusions)
        if not step.cases:
            news = {mark for mark in marks if self._grid[mark[0]] & ~mark[1]}
            for find in self._scout.finds(self._scout.tasks_of(step.technique) & self._scout.near(step)):
                made = dict(find.move.marks)
                if all(not self._grid[var] & made.get(var, -1) & ~mask for var, mask in news):
                    return find
        try:
            premises = dict(self._grid.premise(*as_mark(self._grid.board, fact)) for fact in step.premises)
        except ValueError:
            return self._supposed_again(step) if len(step.cases) == 1 else None
        return Find(Proof(step, marks, premises))

    def _supposed_again(self, step: Step) -> Find | None:
        """A what-if may not need all the marks that it leant on. It must not grow longer for the want of them."""
        scout, (mark,) = self._scout, self._marks(step.cases[0].assume)
        harder = [scout.tasks_of(inner.technique) for inner in step.cases[0].steps if inner.tier > ROUTINE]
        with Supposition(scout.position, scout.tracer, mark) as supposition:
            supposition.follow([self.routine & self._scout.near(step) | reduce(or_, harder, 0)], step.length + DETOUR)
            if not supposition.contradiction:
                return None
            branch = supposition.cut()
        proof = refutation(scout.tracer, mark, branch, supposed=False)
        return Find(proof) if proof.step.length <= step.length else None

    def _without_the_idle(self, hard: list[Step]) -> list[Step]:
        """Leave each out in turn, the last first, and see whether the later ones make up for it."""
        if not hard:
            return []
        position = self._scout.position
        start, before = position.save(), []
        for step in hard:
            position.rush(self.routine)
            before.append(position.save())
            position.mark(self._marks(step.conclusions))
        needed: list[Step] = []
        for step, saved in zip(reversed(hard), reversed(before), strict=True):
            position.restore(saved)
            for later in needed[:PATIENCE]:
                if self._is_news(step) and self._is_news(later):
                    if not (find := self._redo(later)):
                        break
                    position.mark(find.move.marks)
                    position.rush(self.routine)
            if self._is_news(step):
                needed.insert(0, step)
        position.restore(start)
        return needed

    def _marks(self, facts: Iterable[Fact]) -> list[Mark]:
        marks = (as_mark(self._grid.board, fact) for fact in facts)
        return [(var, self._grid.stated(var, mask)) for var, mask in marks]

    def _is_news(self, step: Step) -> bool:
        return any(self._grid[var] & ~mask for var, mask in self._marks(step.conclusions))
