"""Writing a site into a folder."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from itertools import chain, count
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.formats.entry import Entry
from deduce.puzzles import library
from deduce.web import courses, opening
from deduce.web.asking import Answer
from deduce.web.policy import STATIC, policy
from deduce.web.site.bundle import bundle
from deduce.web.site.runtime import PYODIDE, Runtime
from deduce.web.site.stencils import with_stencils

OURS = ("engine", "static", "shelf", "index.html")
"""All that a site puts in its folder. The page comes last, so that it never names what is not there."""
MARK = '<meta name="generator" content="deduce site">'
NOTICE = f"""\
pyodide.* and python_stdlib.zip are Pyodide {PYODIDE}, under the Mozilla Public License 2.0.
Its source is at https://github.com/pyodide/pyodide. The licences of the Python libraries are in deduce.zip.
"""

File = tuple[str, bytes]


def shelved(entries: Iterable[Entry]) -> dict[str, Puzzle]:
    """Each puzzle, under the name by which a link opens it: its collection's, its file's, or its title."""
    puzzles: dict[str, Puzzle] = {}
    for number, entry in enumerate(entries, 1):
        try:
            puzzle = entry.load()
        except InputError as error:
            raise InputError(f"{entry.source[:200]}: {error}") from None
        stem = "-".join(re.findall(r"[^\W_]+", _called(entry, puzzle).lower()))[:60] or str(number)
        names = chain([stem], (f"{stem}-{copy}" for copy in count(2)))
        puzzles[next(name for name in names if name not in puzzles and name not in _taken(puzzle))] = puzzle
    return puzzles


def _called(entry: Entry, puzzle: Puzzle) -> str:
    if own := re.fullmatch(r"([^?#]*\.\w+)(#\d+)?", entry.source):
        return entry.name or (own[2] and puzzle.title) or PurePath(own[1]).stem
    return entry.name or puzzle.title


def _taken(puzzle: Puzzle) -> set[str]:
    """The courses need the examples under their own names."""
    return {name for name, example in library.examples().items() if example != puzzle}


def check_room(folder: Path) -> None:
    """A site replaces an earlier one, and leaves everything else in its folder alone."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"cannot write a site to {folder}: it is not a folder")
    page = folder / "index.html"
    is_site = page.is_file() and MARK.encode() in page.read_bytes()
    if not is_site and (taken := [name for name in OURS if (folder / name).exists()]):
        raise InputError(f"{folder} has its own {taken[0]}, which a site would replace; choose another folder")


def write_site(folder: Path, puzzles: dict[str, Puzzle], runtime: Runtime) -> None:
    """With no puzzles, the shelf has the examples. A failed write leaves an earlier site whole."""
    check_room(folder)
    engine = {**runtime.pyodide, "deduce.zip": bundle(runtime.pysat), "NOTICE.txt": NOTICE.encode()}
    site = [*_front_end(), *_shelf(puzzles), *((f"engine/{name}", content) for name, content in engine.items())]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".draft-", dir=folder) as draft:
            for name, content in site:
                Path(draft, name).parent.mkdir(parents=True, exist_ok=True)
                Path(draft, name).write_bytes(content)
            for name in OURS:
                if (folder / name).is_dir():
                    shutil.move(folder / name, Path(draft, f"old {name}"))
                Path(draft, name).replace(folder / name)
    except OSError as error:
        raise InputError(f"cannot write a site to {folder}: {error.strerror}") from None


def _front_end() -> Iterator[File]:
    """The tutor's own files, but for the site's way to the engine."""
    folders = [files(package) / folder for package, folder in (*STATIC, ("deduce.web.site", "static"))]
    static = {file.name: file.read_bytes() for folder in folders for file in folder.iterdir()}
    head = f'{MARK}\n<meta http-equiv="Content-Security-Policy" content="{policy()}">\n<title>'
    yield "index.html", static.pop("index.html").replace(b"<title>", head.encode(), 1)
    yield from ((f"static/{name}", content) for name, content in static.items() if name.endswith((".js", ".css")))


def _shelf(puzzles: dict[str, Puzzle]) -> Iterator[File]:
    """The answers that need no engine."""
    opened = {
        name: with_stencils(opening.opened(puzzle, name)) for name, puzzle in (library.examples() | puzzles).items()
    }
    start: Answer = opening.shelf(puzzles or library.examples()) | {
        "isOwn": bool(puzzles),
        "start": opened[next(iter(puzzles))] if len(puzzles) == 1 else None,
    }
    # The engine can outline any course, but the likeliest should not wait for it.
    likely = {*opening.FIRST, *(puzzle.genre for puzzle in puzzles.values())}
    start["outlines"] = {genre: courses.outline(genre) for genre in start["courses"] if genre in likely}
    answers = {
        "start": start | {"launch": sha256(json.dumps(start).encode()).hexdigest()},
        **{f"puzzles/{name}": answer for name, answer in opened.items()},
    }
    for name, answer in answers.items():
        yield f"shelf/{name}.json", json.dumps(answer, separators=(",", ":")).encode()
