"""The cheapest way from the reader's grid to a mark worth making."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, reduce
from math import inf
from operator import or_
from typing import NamedTuple

from deduce.core.grid import Checkpoint
from deduce.core.lattice import Place
from deduce.core.layer import PENCIL, Mark, is_single
from deduce.core.technique import Lesson
from deduce.core.trace import Step
from deduce.engine.agenda import members
from deduce.engine.grounds import Grounds
from deduce.engine.position import Move, Position
from deduce.engine.tracer import Proof, Tracer

EFFORT = {1: 1.0, 2: 2.0, 3: 4.0, 4: 6.0, 5: 6.0}
"""What a step of each tier asks of a reader, apart from its words and premises."""
WORDS = 20
"""As many words as cost a reader one routine step."""
PREMISE = 0.03
UPKEEP, COPY = 0.05, 0.8
INDIRECT = 1.0
LOOKAHEAD = 3.0
REACH = 6
"""How far a site may lie from the marks that it reads."""
STRIDE = 0.2
"""The cost of moving the eye by one cell."""
RIVALS = 6
"""How many ways to a mark are written out and compared."""
SECOND_LOOK = 2
"""How many more waves are made once a mark is in sight: a longer way may be an easier one."""
POLISH = 12_000
"""The work spent on trying to do without the links of one lead."""


class Find(NamedTuple):
    move: Move | Proof
    task: int = 0
    """The task that found it, as a set of one, if any did."""


class Link(NamedTuple):
    proof: Proof
    task: int
    cost: float


class Lead(NamedTuple):
    """A step that makes a wanted mark, after the steps that it needs."""

    links: tuple[Link, ...]

    @property
    def cost(self) -> float:
        return sum(link.cost for link in self.links)

    @property
    def tasks(self) -> int:
        return reduce(or_, (link.task for link in self.links))


Wanted = Callable[[Sequence[Mark]], bool]
Crux = Callable[[], Find | None]
"""Gives a hard step for a grid on which the tasks have run dry."""
Wave = tuple[Checkpoint, list[Find]]


class Scout:
    """Looks ahead from a position whose marks are all true, or all but a supposed one, and leaves it as it was."""

    def __init__(self, position: Position, tracer: Tracer) -> None:
        self.position, self.tracer, self.grid = position, tracer, position.grid
        self.lessons = {technique.name: technique for technique in position.agenda.techniques}
        self.tasks_of = cache(self._tasks_of)
        self.focus: Place | None = None
        """Where the reader is looking."""
        self._is_supposing = False

    def supposing(self) -> "Scout":
        inner = copy(self)
        inner._is_supposing = True
        return inner

    def near(self, step: Step) -> int:
        """The tasks that can have made a step: a technique's site lies by the places that it speaks of."""
        board, agenda = self.grid.board, self.position.agenda
        facts = (fact for inner in step.walk() for fact in (*inner.conclusions, *inner.premises))
        places = {board.places[board.index[fact.at]] for fact in facts}
        return reduce(or_, (agenda.within(place, REACH) for place in places), agenda.whole_grid)

    def _tasks_of(self, name: str) -> int:
        flags = ["01"[technique.name == name] for technique in reversed(self.position.agenda.techniques)]
        return int("0" + "".join(flags), 2)

    def finds(self, tasks: int) -> list[Find]:
        position = self.position
        due = (1 << number for number in members(tasks & position.agenda.awake))
        return [Find(move, task) for task in due for move in position.moves(task)]

    def link(self, find: Find) -> Link:
        proof = find.move if isinstance(find.move, Proof) else self.tracer.write(find.move, self._is_supposing)
        return Link(proof, find.task, cost_of(proof.step, self.lessons))

    def single(self, var: int) -> Proof | None:
        """The plainest step that writes in a last candidate."""
        agenda, written = self.position.agenda, [(var, self.grid[var] & ~PENCIL)]
        near = agenda.tiers[1] & agenda.within(self.grid.board.places[var], 0)
        proofs = (self.link(find).proof for find in self.finds(near) if find.move.marks == written)
        return min(proofs, key=lambda proof: len({*proof.premises, var}) + len(proof.step.clues), default=None)

    def leads(self, tasks: int, wanted: Wanted, crux: Crux | None = None, depth: float = inf) -> list[Lead]:
        """Make every unwanted move, wave by wave, until wanted ones turn up. Then work back from each of those.

        The moves of a wave are all found on one grid, so none rests on another, and a bound comes in the best form
        that the wave before allows.
        """
        position, chores = self.position, self.position.agenda.bookkeeping
        found = self.finds(chores) or self.finds(tasks)
        saved = position.save()
        waves: list[Wave] = []
        goals: dict[int, list[Find]] = {}
        while found or (crux and not goals and (found := list(filter(None, [crux()])))):
            reached = [find for find in found if wanted(find.move.marks)]
            rest = [find for find in found if not wanted(find.move.marks)] if reached else found
            if reached:
                depth = min(depth, SECOND_LOOK if waves else 0)
                goals[len(waves)] = sorted(reached, key=self._promise)[:RIVALS]
                tasks &= ~reduce(or_, (find.task for find in reached))
            waves.append((self.grid.checkpoint(), rest))
            if (depth := depth - (bool(reached) or not found[0].task & chores)) < 0:
                break
            if self._is_supposing and reached:
                break
            found = self._made(rest) or self.finds(chores) or self.finds(tasks)
        leads = self._traced(waves, goals)
        position.restore(saved)
        return leads

    def _made(self, wave: list[Find]) -> list[Find]:
        """Make a wave. Under a supposition it ends at a broken rule, which is returned, or at a clash."""
        if not self._is_supposing:
            self.position.mark(mark for find in wave for mark in find.move.marks)
            return []
        for count, find in enumerate(wave):
            if not all(self.grid[var] & mask & ~PENCIL for var, mask in find.move.marks):
                del wave[count:]
                break
            self.position.mark(find.move.marks)
            if breach := self.position.breach():
                del wave[count + 1 :]
                return [Find(breach)]
        return []

    def stride(self, marks: Sequence[Mark]) -> float:
        """The cost of moving the eye to these marks."""
        if not self.focus or not marks:
            return 0
        row, col = self.grid.board.places[marks[0][0]]
        return STRIDE * (abs(row - self.focus[0]) + abs(col - self.focus[1]))

    def _promise(self, find: Find) -> float:
        """A guess at a goal's cost, before its reason is written."""
        lesson = find.move.lesson if isinstance(find.move, Move) else None
        return self.stride(find.move.marks) + (EFFORT[lesson.tier] if lesson and not lesson.copies else 0)

    def _traced(self, waves: list[Wave], goals: dict[int, list[Find]]) -> list[Lead]:
        """Unwind the waves, keeping for each goal the cheapest moves that pay for its premises."""
        drafts: list[tuple[Grounds, list[Link]]] = []
        for number in range(max(goals, default=-1), -1, -1):
            checkpoint, finds = waves[number]
            self.grid.undo(checkpoint)
            written: dict[int, Link] = {}
            for grounds, links in drafts:
                useful = [at for at, find in enumerate(finds) if self._pays(find.move.marks, grounds)]
                written |= {at: self.link(finds[at]) for at in useful if at not in written}
                links += reversed(self._cheapest([written[at] for at in useful], grounds))
            drafts += map(self._draft, goals.get(number, ()))
        return [Lead(_threaded(links[::-1])) for _, links in reversed(drafts)]

    def _draft(self, goal: Find) -> tuple[Grounds, list[Link]]:
        """A step that leaves a last candidate also rests on the removal of the others, and is less direct for it."""
        link, grounds = self.link(goal), Grounds(self.grid)
        left = [(var, self.grid[var] & mask & ~PENCIL) for var, mask in link.proof.marks if mask & PENCIL]
        last = [(var, mask | PENCIL) for var, mask in left if is_single(mask)]
        grounds.need(last)
        grounds.keep(link.proof)
        return grounds, [link._replace(cost=link.cost + INDIRECT * bool(last))]

    def _pays(self, marks: Iterable[Mark], grounds: Grounds) -> int:
        """How many of the values whose removal is owed these marks remove."""
        return sum((self.grid[var] & ~mask & grounds.owed.get(var, 0)).bit_count() for var, mask in marks)

    def _cheapest(self, links: list[Link], grounds: Grounds) -> list[Link]:
        chosen = []
        while links := [link for link in links if self._pays(link.proof.marks, grounds)]:
            chosen.append(min(links, key=lambda link: link.cost / self._pays(link.proof.marks, grounds)))
            grounds.grant(chosen[-1].proof.marks)
        for link in chosen:
            grounds.need(link.proof.premises.items())
        return sorted(chosen, key=lambda link: link.proof.step.technique)

    def polished(self, lead: Lead, wanted: Wanted, crux: Crux | None = None) -> Lead:
        """Go the same way again without each link in turn, the hardest first: a premise may say more than it must."""
        if len(lead.links) == 1:
            return lead
        places = {var for mark in lead.links[-1].proof.marks if wanted([mark]) for var in mark[:1]}
        deadline = self.position.work + POLISH

        def the_same(marks: Sequence[Mark]) -> bool:
            return wanted([mark for mark in marks if mark[0] in places or not places])

        chores = self.position.agenda.bookkeeping
        for task in (0, *dict.fromkeys(link.task for link in sorted(lead.links[:-1], key=lambda link: -link.cost))):
            if self.position.work > deadline:
                break
            if not task & (chores | ~lead.tasks):
                again = self.leads(lead.tasks & ~task, the_same, crux)
                lead = min([*again, lead], key=lambda other: other.cost)
        return lead


def _threaded(links: list[Link]) -> tuple[Link, ...]:
    """Waves take turns between threads. Follow each to where it is used instead."""
    order: dict[int, Link] = {}

    def follow(last: int) -> None:
        premises = links[last].proof.premises
        for at in range(last):
            if at not in order and any(~premises.get(var, -1) & ~mask for var, mask in links[at].proof.marks):
                follow(at)
        order[last] = links[last]

    follow(len(links) - 1)
    *before, goal = order.values()
    return (*before, *(link for at, link in enumerate(links) if at not in order), goal)


def cost_of(step: Step, lessons: Mapping[str, Lesson]) -> float:
    """What a step asks of a reader, in routine steps."""
    lesson, words = lessons.get(step.technique), step.because.count(" ") / WORDS
    if lesson and (lesson.bookkeeping or lesson.copies):
        return UPKEEP if lesson.bookkeeping else COPY * words
    inner = sum(cost_of(each, lessons) for case in step.cases for each in case.steps)
    return EFFORT[step.tier] + LOOKAHEAD * step.lookahead + PREMISE * len(step.premises) + (inner or words)
