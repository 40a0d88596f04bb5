"""Where counts are looked at, and the small genres of the examples."""

from collections import Counter, defaultdict

from deduce.core.board import Board
from deduce.core.deduction import Site
from deduce.rules.numbers.count import Count
from deduce.rules.numbers.implied import counts_of

MOSAIC = """
name = "Mosaic"
cells = ["shaded", "open"]
clues.number = {}
rules = [{ rule = "count", of = "shaded", for = "number", in = "block" }]
"""

STAR_BATTLE = """
name = "Star Battle"
cells = ["a star", "empty"]
rules = [
  { rule = "count", of = "star", in = ["row", "column", "region"], exactly = 1 },
  { rule = "apart", of = "star", corners = true },
]
"""

ARROWS = """
name = "Arrows"
cells = ["shaded", "open"]
clues.arrow = { arrow = true, cell = "open" }
rules = [{ rule = "count", of = "shaded", for = "arrow" }, { rule = "apart", of = "shaded" }]
"""


def each_count(board: Board) -> list[Site]:
    return [count.site() for count in board.rules_of(Count)]


def each_with_limits(board: Board, sharing: int = 1) -> list[Site]:
    """Every count that can need something, with the counts of the same value that overlap it and set a limit."""
    limits: dict[tuple[int, int], list[Count]] = defaultdict(list)
    counts = counts_of(board)
    printed = set(board.rules_of(Count))
    for count in counts:
        for var in count.variables if count.number.at_most else ():
            limits[var, count.mask].append(count)
    sites = []
    for count in counts:
        if count.number.at_least:
            shared = Counter(other for var in count.variables for other in limits[var, count.mask])
            others = [other for other, cells in shared.items() if cells >= sharing and other is not count]
            others = others if count in printed else [other for other in others if other in printed]
            watch = {mark: None for rule in (count, *others) for mark in rule.watch}
            if others or count in printed:
                sites.append(Site((count, others), count.place, list(watch)))
    return sites


def each_with_overlaps(board: Board) -> list[Site]:
    """Two counts that only cross tell nothing together that each does not tell alone."""
    return [site for site in each_with_limits(board, sharing=2) if site.subject[1]]
