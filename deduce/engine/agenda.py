"""Which technique is worth trying where.

A task is one technique, or one rule's check, at one site. A set of tasks is an int with a bit for each, so waking
a change's watchers is one OR, and putting the agenda back after a what-if is one assignment.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import accumulate
from operator import or_
from typing import Any, NamedTuple

from deduce.core.board import Board
from deduce.core.deduction import Site, Why
from deduce.core.grid import Grid
from deduce.core.lattice import Place
from deduce.core.technique import Find, Lesson, Sites, Technique


class Check(NamedTuple):
    breach: Callable[[Grid, Any], Why | None]
    subject: Any


class Task(NamedTuple):
    lesson: Lesson
    find: Find
    subject: Any
    place: Place | None
    cost: int


def members(tasks: int) -> list[int]:
    """The numbers of the tasks in a set, lowest first."""
    found = []
    while tasks:
        found.append(top := tasks.bit_length() - 1)
        tasks ^= 1 << top
    found.reverse()
    return found


class Agenda:
    """The tasks that something has woken since they last found nothing."""

    def __init__(self, board: Board, techniques: Iterable[Technique]) -> None:
        self.checks: list[Check] = []
        self.tasks: list[Task] = []
        self.bookkeeping = 0
        self.tiers = [0] * 5
        self.whole_grid = 0
        self._watchers: dict[Hashable, dict[int, int]] = {}
        self._checkers: dict[Hashable, list[tuple[int, int]]] = {}
        self._woken_by: dict[tuple[Hashable, int], tuple[int, list[int]]] = {}
        self._span = board.lattice.rows + 1, board.lattice.cols + 1
        self._by_row, self._by_col = [0] * self._span[0], [0] * self._span[1]
        self._add_checks(board)
        for sites, group in _by_sites(board, techniques).items():
            self._add_tasks(group, list(sites(board)))
        self._above = [0, *accumulate(self._by_row, or_)]
        self._left_of = [0, *accumulate(self._by_col, or_)]
        self.awake = (1 << len(self.tasks)) - 1
        self.unchecked = set(range(len(self.checks)))
        self.stirred = 0
        """Every task woken since this was last cleared."""

    def _add_checks(self, board: Board) -> None:
        for rule in board.rules:
            for site in rule.checks():
                number = len(self.checks)
                for key, values in site.watch:
                    self._checkers.setdefault(key, []).append((values, number))
                self.checks.append(Check(rule.breach, site.subject))

    def _add_tasks(self, group: Sequence[Technique], sites: Sequence[Site]) -> None:
        first, width = len(self.tasks), len(group)
        here = ((1 << width) - 1) << first
        for subject, place, watch in sites:
            cost = 1 + len(watch) // 8
            self.tasks += [Task(technique, technique.find, subject, place, cost) for technique in group]
            if place is None:
                self.whole_grid |= here
            else:
                self._by_row[min(max(place[0], 0), self._span[0] - 1)] |= here
                self._by_col[min(max(place[1], 0), self._span[1] - 1)] |= here
            for key, values in watch:
                watchers = self._watchers.setdefault(key, {})
                watchers[values] = watchers.get(values, 0) | here
            here <<= width
        first_of_each_site = ((1 << width * len(sites)) - 1) // ((1 << width) - 1) << first
        for offset, technique in enumerate(group):
            self.tiers[technique.tier] |= first_of_each_site << offset
            if technique.bookkeeping:
                self.bookkeeping |= first_of_each_site << offset

    def wake(self, grid: Grid) -> None:
        """Take in the grid's changes."""
        woken = 0
        for change in grid.changes:
            tasks, checks = self._woken_by.get(change) or self._watching(*change)
            woken |= tasks
            self.unchecked.update(checks)
        grid.changes.clear()
        self.awake |= woken
        self.stirred |= woken

    def _watching(self, key: Hashable, removed: int) -> tuple[int, list[int]]:
        tasks = 0
        for values, watchers in self._watchers.get(key, {}).items():
            if values & removed:
                tasks |= watchers
        checks = [number for values, number in self._checkers.get(key, ()) if values & removed]
        self._woken_by[key, removed] = tasks, checks
        return tasks, checks

    def up_to(self, tier: int) -> int:
        return sum(self.tiers[: tier + 1])

    def within(self, place: Place, radius: int) -> int:
        """The tasks no more than `radius` rows and columns from a place."""
        (row, col), (rows, cols) = place, self._span
        band = self._above[min(row + radius + 1, rows)] ^ self._above[min(max(row - radius, 0), rows)]
        return band & (self._left_of[min(col + radius + 1, cols)] ^ self._left_of[min(max(col - radius, 0), cols)])

    def nearest_first(self, tasks: int, focus: Place) -> list[int]:
        row, col = focus
        far = sum(self._span) * 2

        def distance(number: int) -> int:
            place = self.tasks[number].place
            return abs(place[0] - row) + abs(place[1] - col) if place else far

        return sorted(members(tasks), key=distance)


def _by_sites(board: Board, techniques: Iterable[Technique]) -> dict[Sites, list[Technique]]:
    kinds = {type(rule) for rule in board.rules}
    groups: dict[Sites, list[Technique]] = {}
    for technique in techniques:
        if technique.applies_to(kinds):
            groups.setdefault(technique.sites, []).append(technique)
    return groups
