"""Random layouts: the regions, cages, lines and scattered tokens that are printed before an answer is drawn."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from deduce import catalogue
from deduce.core.board import Board
from deduce.core.lattice import Lattice, lattice
from deduce.core.puzzle import Clue, Puzzle
from deduce.core.walks import walk
from deduce.formats.rooms import rooms_labelled

ROOM, CAGE, LARGEST_CAGE = 4, 2.5, 4
"""The cells in an average room and cage."""
LONGEST_WALL = 4
"""Of an oblong room."""
LINES = 0.1
"""For each cell of the grid."""


def opposites(puzzle: Puzzle) -> dict[str, str]:
    """Where a half turn takes each cell."""
    names = lattice(puzzle.rows, puzzle.cols).names
    return dict(zip(names, reversed(names), strict=True))


def laid_out(blank: Puzzle, random: Random, symmetric: bool = False, spaced: bool = False) -> Puzzle:
    """A grid with whatever it still lacks of its genre's layout. Tokens that are `spaced` do not touch."""
    genre, cells = catalogue.genre_of(blank), lattice(blank.rows, blank.cols)
    if genre.has_regions and not blank.regions:
        blank = replace(blank, regions=tuple(rooms_labelled(cells, _rooms(blank, random))))
    if genre.drawn and not blank.drawn:
        blank = replace(blank, drawn=tuple(_drawn(cells, genre.drawn, random)))
    if blank.clues or not (shares := genre.recipe.scattered):
        return blank
    count = sum(shares.values()) * len(cells.cells) + random.uniform(-1, 1)  # A loop may need the other parity.
    chosen: dict[int, None] = {}
    for cell in random.sample(cells.cells, len(cells.cells)):
        if len(chosen) < round(count) and not (spaced and chosen.keys() & cells.touching[cell]):
            chosen |= dict.fromkeys((cell, cells.cells[-1 - cell]) if symmetric else (cell,))
    names = [cells.names[cell] for cell in chosen]
    tokens = random.choices(list(shares), list(shares.values()), k=len(names))
    return replace(blank, clues=dict(zip(names, tokens, strict=True)))


def nudged(layout: Puzzle, cell: int, random: Random, symmetric: bool = False) -> Puzzle:
    """With a border or a scattered token moved near a cell, if the genre has any and there is one to move."""
    genre, cells = catalogue.genre_of(layout), lattice(layout.rows, layout.cols)
    near = random.sample([cell, *cells.touching[cell]], len(cells.touching[cell]) + 1)
    if genre.has_regions:
        labels = list(layout.regions)
        if genre.recipe.rooms == "oblong":
            rooms = {labels[other] for other in near[:4]}
            _tile(cells, labels, {other for other in cells.cells if labels[other] in rooms}, random)
        else:
            move = _swap if genre.recipe.rooms == "as long as rows" else _cede
            any(move(cells, labels, other, random) for other in near)
        return replace(layout, regions=tuple(rooms_labelled(cells, labels)))
    if not genre.recipe.scattered:
        return layout
    # One token goes and another comes, though either may find no cell.
    names, opposite = [cells.names[other] for other in near], opposites(layout)
    old, new = ([name for name in names if (name in layout.clues) == held][:1] for held in (True, False))
    old, new = (some + [opposite[name] for name in some if symmetric] for some in (old, new))
    clues = {name: token for name, token in layout.clues.items() if name not in old}
    return replace(layout, clues=clues | dict.fromkeys(new, random.choice(list(genre.recipe.scattered))))


def unclued(layout: Puzzle) -> Board:
    """The board whose solutions are the answers that a layout can be given clues for."""
    board, waived = catalogue.board_of(layout), catalogue.genre_of(layout).recipe.waived
    board.rules = [rule for rule in board.rules if not isinstance(rule, waived)]
    return board


def with_clues(layout: Puzzle, clues: Mapping[str, str]) -> Puzzle:
    """A token that is named after a cage or a line is its number."""
    drawn = {clue.name: clue._replace(value=clue.value or clues.get(clue.name, "")) for clue in layout.drawn}
    tokens = {name: token for name, token in clues.items() if name not in drawn}
    return replace(layout, clues={**layout.clues, **tokens}, drawn=tuple(drawn.values()))


def _rooms(blank: Puzzle, random: Random) -> list[int]:
    recipe, cells = catalogue.genre_of(blank).recipe, lattice(blank.rows, blank.cols)
    area, labels = len(cells.cells), [row for row, _ in cells.places]
    if recipe.rooms == "free":
        return _merged(cells, round(area / ROOM), recipe.largest_room, random)
    if recipe.rooms == "as many as rows":
        return _merged(cells, cells.rows, area, random)
    if recipe.rooms == "oblong":
        _tile(cells, labels, cells.cells, random)
    else:
        for cell in random.choices(cells.cells, k=4 * area):
            _swap(cells, labels, cell, random)
    return labels


def _merged(cells: Lattice, count: int, largest: int, random: Random) -> list[int]:
    """From single cells, one of the smallest rooms joins a neighbour until so many are left, or none can.

    Past the usual size any room may grow. Uneven rooms leave far fewer solutions than even ones.
    """
    labels, rooms, stuck = list(cells.cells), {cell: [cell] for cell in cells.cells}, set[int]()
    while len(rooms) > count and (waiting := [room for room in rooms if room not in stuck]):
        room = min(waiting, key=lambda room: min(len(rooms[room]), ROOM) * random.uniform(1, 2))
        beside = [labels[other] for cell in rooms[room] for other in cells.neighbours[cell] if labels[other] != room]
        if beside := [other for other in beside if len(rooms[room]) + len(rooms[other]) <= largest]:
            host = min(beside, key=lambda other: min(len(rooms[other]), ROOM) * random.uniform(1, 3))
            for cell in rooms.pop(room):
                labels[cell] = host
                rooms[host].append(cell)
        else:
            stuck.add(room)
    return labels


def _tile(cells: Lattice, labels: list[int], area: Collection[int], random: Random) -> None:
    """Cover an area with new oblong rooms, of which the larger are the likelier."""
    free, label = set(area), max(labels)
    while free:
        top, left = cells.places[min(free)]
        oblongs = [
            [cells.at(top + down, left + right) for down in range(height) for right in range(width)]
            for height, width in product(range(1, LONGEST_WALL + 1), repeat=2)
        ]
        fitting = [[cell for cell in oblong if cell is not None] for oblong in oblongs if free.issuperset(oblong)]
        (room,), label = random.choices(fitting, [min(len(each), ROOM) ** 2 for each in fitting]), label + 1
        for cell in room:
            labels[cell] = label
            free.remove(cell)


def _cede(cells: Lattice, labels: list[int], cell: int, random: Random, to: int | None = None) -> bool:
    """A cell joins a room beside it, if its own stays in one piece of two cells or more."""
    rest = {other for other in cells.cells if labels[other] == labels[cell]} - {cell}
    hosts = [labels[other] for other in cells.neighbours[cell] if other not in rest and to in (None, labels[other])]
    if not hosts or len(rest) < 2 or set(walk(min(rest), lambda at: rest.intersection(cells.neighbours[at]))) != rest:
        return False
    labels[cell] = random.choice(hosts)
    return True


def _swap(cells: Lattice, labels: list[int], cell: int, random: Random) -> bool:
    """Two rooms trade a cell each."""
    own = labels[cell]
    if not _cede(cells, labels, cell, random):
        return False
    theirs = [other for other in cells.cells if labels[other] == labels[cell] and other != cell]
    if any(_cede(cells, labels, other, random, to=own) for other in random.sample(theirs, len(theirs))):
        return True
    labels[cell] = own
    return False


def _drawn(cells: Lattice, kinds: Mapping[str, str], random: Random) -> Iterator[Clue]:
    """Cages cover the grid. Lines never meet."""
    free = set(cells.cells)
    for kind, how in kinds.items():
        groups: Sequence[Sequence[int]]
        if how == "cage":
            labels = _merged(cells, round(len(cells.cells) / CAGE), LARGEST_CAGE, random)
            groups = [[cell for cell in cells.cells if labels[cell] == label] for label in dict.fromkeys(labels)]
        else:
            groups = [line for _ in range(round(LINES * len(cells.cells))) if (line := _line(cells, free, random))]
        for number, group in enumerate(groups, 1):
            yield Clue(f"{kind}{number}", kind, tuple(cells.names[cell] for cell in group))


def _line(cells: Lattice, free: set[int], random: Random) -> list[int]:
    line, onward = list[int](), sorted(free)
    for _ in range(random.randint(3, max(3, min(cells.rows, cells.cols, 8) - 2))):
        if onward:
            line.append(random.choice(onward))
            free.remove(line[-1])
            onward = [cell for cell in cells.neighbours[line[-1]] if cell in free]
    return line if len(line) > 1 else []
