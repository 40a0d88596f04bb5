"""Editing the chain of a what-if, as the main line is edited."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from deduce.core.layer import Mark
from deduce.core.trace import Case, Step
from deduce.editing.leads import Lead, Scout, cost_of
from deduce.engine.grounds import Grounds
from deduce.engine.supposition import Branch, Supposition, refutation
from deduce.engine.tracer import Proof
from deduce.oracle.audit import as_mark


def tightened(scout: Scout, proof: Proof, routine: int) -> Proof:
    """Follow the supposition again on the reader's grid, first with the chain's own techniques, then with all."""
    step = proof.step
    if len(step.cases) != 1 or step.length < 3 or any(inner.cases for inner in step.cases[0].steps):
        return proof
    mark = as_mark(scout.grid.board, step.cases[0].assume[0])
    own = reduce(or_, (scout.tasks_of(inner.technique) for inner in step.cases[0].steps))
    rivals = (_refuted(scout, mark, tasks & scout.near(step), step.length) for tasks in (own, own | routine))
    shorter = [rival for rival in rivals if rival and rival.step.length <= step.length]
    return min([proof, *shorter], key=lambda rival: cost_of(rival.step, scout.lessons))


def _refuted(scout: Scout, mark: Mark, tasks: int, depth: int) -> Proof | None:
    with Supposition(scout.position, scout.tracer, mark) as supposition:
        inner = scout.supposing()
        leads = [] if supposition.contradiction else inner.leads(tasks, _is_breach, depth=depth)
        if not leads:
            return None
        lead = inner.polished(min(leads, key=lambda lead: lead.cost), _is_breach)
    return refutation(scout.tracer, mark, _branch(scout, supposition.mark, lead), supposed=False)


def _is_breach(marks: Sequence[Mark]) -> bool:
    return not marks


def _branch(scout: Scout, mark: Mark, lead: Lead) -> Branch:
    grounds, owed = Grounds(scout.grid), []
    for link in reversed(lead.links):
        owed.append(dict(grounds.owed))
        grounds.keep(link.proof)
    grounds.grant([mark])
    chain = tuple(_trimmed(link.proof, used) for link, used in zip(lead.links, reversed(owed), strict=True))
    clues = dict.fromkeys(clue for step in chain for clue in step.clues)
    return Branch(Case(scout.tracer.facts([mark]), chain), clues, grounds.left())


def _trimmed(proof: Proof, owed: dict[int, int]) -> Step:
    """Without the marks that the chain does not use. A line stays whole, since its far end makes no sense alone."""
    marks = zip(proof.marks, proof.step.conclusions, strict=True)
    kept = (fact for (var, mask), fact in marks if owed.get(var, 0) & ~mask or fact.values == ("line",))
    return proof.step._replace(conclusions=tuple(kept))
