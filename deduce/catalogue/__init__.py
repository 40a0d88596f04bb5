"""The genres, extra rules and techniques at hand: our own, found in their folders, and those of plug-ins."""

import difflib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from types import ModuleType

from deduce.catalogue import plugins
from deduce.core.board import Board
from deduce.core.errors import InputError
from deduce.core.genre import ExtraRule, Genre
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Example, Lesson, Technique
from deduce.core.wording import listed
from deduce.declaring.genre import declared
from deduce.engine.lessons import ENGINE_LESSONS

_RESERVED = frozenset((files(__name__) / "reserved.txt").read_text("utf-8").partition("\n")[2].split())


class _Shelves:
    def __init__(self) -> None:
        self.genres: dict[str, Genre] = {}
        self.extra_rules: dict[str, ExtraRule] = {}
        self.techniques: dict[str, Technique] = {}
        self.lessons: dict[str, Lesson] = {lesson.name: lesson for lesson in ENGINE_LESSONS}
        self.files: list[Path] = []
        self.ceded: set[str] = set()
        """The names of plug-ins' genres that one of ours has given way to."""
        self._newer: list[plugins.Offer] = []
        """Ours that are not reserved. A plug-in may have had their names first."""
        self._seen: set[plugins.Offer] = set()

    def stock(self, offers: Iterable[plugins.Offer], plugin: str = "") -> None:
        for offer in offers:
            if offer not in self._seen:  # A plug-in may import what another module made.
                self._seen.add(offer)
                if plugin:
                    self._give_way(offer)
                elif offer.name not in _RESERVED:
                    self._newer.append(offer)
                self._shelve(offer, plugin)
        self.genres = dict(
            sorted(self.genres.items(), key=lambda item: item[1] in self._newer)
        )  # Aliases give way too.
        self.techniques = dict(sorted(self.techniques.items(), key=lambda item: (item[1].tier, item[0])))
        self.lessons = {**self.techniques, **{lesson.name: lesson for lesson in ENGINE_LESSONS}}

    def _give_way(self, theirs: plugins.Offer) -> None:
        names = {
            *map(plain, (theirs.name, theirs.title, *theirs.aliases) if isinstance(theirs, Genre) else [theirs.name])
        }
        for ours in [ours for ours in self._newer if type(ours) is type(theirs) and plain(ours.name) in names]:
            self._newer.remove(ours)
            if isinstance(ours, Genre):
                self._set_aside(ours)
                self.ceded |= {ours.name, theirs.name}
            elif isinstance(ours, Technique):
                del self.techniques[ours.name], self.lessons[ours.name]
            else:
                del self.extra_rules[ours.name]

    def _set_aside(self, genre: Genre) -> None:
        """It stays under another name, for the examples of its techniques."""
        name = f"builtin-{genre.name}"
        del self.genres[genre.name]
        self.genres[name] = replace(genre, name=name)
        self._newer.append(self.genres[name])
        for each in list(self.techniques.values()):
            if each.example.genre == genre.name and each.find.__module__ != plugins.__name__:
                self.techniques[each.name] = replace(each, example=replace(each.example, genre=name))

    def _shelve(self, offer: plugins.Offer, plugin: str) -> None:
        if isinstance(offer, Genre) and offer.name not in self.genres:
            self.genres[offer.name] = replace(offer, build=plugins.blaming(plugin, offer.build)) if plugin else offer
        elif isinstance(offer, ExtraRule) and offer.name not in self.extra_rules:
            self.extra_rules[offer.name] = replace(offer, add=plugins.blaming(plugin, offer.add)) if plugin else offer
        elif isinstance(offer, Technique) and offer.name not in self.lessons:
            technique = plugins.Guarded(plugin, offer).technique if plugin else offer
            self.techniques[offer.name] = self.lessons[offer.name] = technique
        elif plugin:
            plugins.complain(plugin, f"the name {offer.name} is taken")
        else:
            raise ValueError(f"two files offer {offer.name}")


@cache
def _shelves() -> _Shelves:
    shelves = _Shelves()
    for package in ("deduce.genres", "deduce.techniques"):
        shelves.stock(plugins.offers_in(import_module(package)))
    for plugin, offers in plugins.installed():
        shelves.stock(offers, plugin)
    return shelves


def load_plugin(path: str | Path) -> None:
    """Run a Python file, and add its techniques, rules and genres. A broken one is logged and left out."""
    if not (path := Path(path)).is_file():
        raise InputError(f"no such plug-in file: {str(path)!r}")
    if (path := path.resolve()) not in _shelves().files:
        _shelves().files.append(path)
        _shelves().stock(plugins.from_file(path), path.name)


def adopt(module: ModuleType) -> None:
    """Add what a module offers, for a plug-in that was imported rather than installed."""
    _shelves().stock(plugins.offers_in(module), module.__name__)


def plugin_files() -> list[Path]:
    return _shelves().files


def ceded() -> set[str]:
    return _shelves().ceded


def genres() -> dict[str, Genre]:
    return _shelves().genres


def extra_rules() -> dict[str, ExtraRule]:
    return _shelves().extra_rules


def techniques() -> dict[str, Technique]:
    """By name, easiest first."""
    return _shelves().techniques


def lessons() -> dict[str, Lesson]:
    """Every name that can appear in a trace."""
    return _shelves().lessons


def genre_named(name: str) -> Genre:
    if name in genres():
        return genres()[name]
    for genre in genres().values():
        if plain(name) in map(plain, (genre.name, genre.title, *genre.aliases)):
            return genre
    for genre in genres().values():
        if any(plain(name) in map(plain, codec.names) for codec in genre.codecs):
            return genre
    raise InputError(f"the genre {name[:40]!r} is not supported; deduce knows {listed(sorted(genres()))}")


def genre_of(puzzle: Puzzle | Example) -> Genre:
    return declared(puzzle.declaration) if puzzle.declaration else genre_named(puzzle.genre)


def extra_rule_named(name: str) -> ExtraRule:
    for rule in extra_rules().values():
        if plain(name) == plain(rule.name):
            return rule
    raise InputError(f"there is no rule {name[:40]!r}; a hybrid can list {listed(sorted(extra_rules()))}")


def lesson_named(name: str) -> Lesson:
    known = lessons()
    for spelling in ("name", "title"):
        for lesson in known.values():
            if plain(name) == plain(getattr(lesson, spelling)):
                return lesson
    for lesson in known.values():
        if plain(name) in map(plain, lesson.formerly):
            return lesson
    near = difflib.get_close_matches(name[:80].lower(), known)
    advice = (f"; did you mean {listed(near, 'or')}?", "") if near else ("", "; `deduce learn` lists them")
    raise InputError(f"there is no technique {name[:40]!r}{advice[0]}", at_prompt=advice[1])


def board_of(puzzle: Puzzle) -> Board:
    board = Board(puzzle)
    genre = genre_of(puzzle)
    board.budget = genre.budget
    genre.build(board)
    for rule in dict.fromkeys(map(extra_rule_named, puzzle.rules)):
        rule.add(board)
    return board


def plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
