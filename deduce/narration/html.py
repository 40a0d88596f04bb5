"""A walkthrough as one page that needs no other file."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from deduce.drawing.key import key
from deduce.drawing.reel import reel
from deduce.drawing.scene import opening
from deduce.drawing.svg import Artist
from deduce.narration.walkthrough import Figure, Passage, Walkthrough

STILLS = 6
"""How many of the solve's figures are kept for a reader with no JavaScript. All of them would make the page large."""


class Chart(NamedTuple):
    """A figure that is not a grid."""

    svg: str
    """Trusted markup, which must style itself with attributes."""
    caption: str


def html(walkthrough: Walkthrough, profile: Chart | None = None) -> str:
    """`profile` is a chart of the difficulty along the solve."""
    passages = [passage for section in walkthrough.sections for passage in section.passages]
    # The page finds its stops in the same order. Frame 0 is the puzzle.
    scenes = [passage.scene for passage in _stops(passages) if passage.scene]
    puzzle = next(chain(scenes, (figure.scene for passage in passages for figure in passage.figures))).puzzle
    artist, start = Artist(puzzle), opening(puzzle)
    data = {
        **reel(artist, [start, *scenes]),
        "spots": artist.layout.spots(),
        "settled": {
            name: frame for frame, scene in enumerate(scenes, 1) if not scene.supposed for name in sorted(scene.new)
        },
    }
    solve = [figure for phase in walkthrough.phases for passage in phase.passages for figure in _figures(passage)]
    stills = solve[:: len(solve) // STILLS + 1]
    environment = Environment(
        loader=PackageLoader("deduce.narration", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("walkthrough.html.j2").render(
        walkthrough=walkthrough,
        board=Markup(artist.figure(start, "The grid, as it stands at the current step.")),
        draw=lambda figure: Markup(artist.figure(*figure)),
        is_still=lambda figure: any(figure is still for still in stills),
        key=key(scenes),
        profile=profile,
        data=b64encode(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)).decode(),
        assets=assets(),
    )


class Asset(NamedTuple):
    source: Markup

    @property
    def permit(self) -> str:
        """What a Content-Security-Policy must say to let it run."""
        return f"'sha256-{b64encode(sha256(self.source.encode()).digest()).decode()}'"


def assets() -> dict[str, Asset]:
    """The page's style and script."""
    folder = files("deduce.narration") / "page"
    pieces = {"style": ("theme.css", "walkthrough.css"), "script": ("pointing.js", "reel.js", "walkthrough.js")}
    return {
        kind: Asset(Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names)))
        for kind, names in pieces.items()
    }


def _stops(passages: Iterable[Passage]) -> Iterator[Passage]:
    """In stepping order: a paragraph sentence by sentence, and a what-if after its cases, as its result does."""
    for passage in passages:
        for case in passage.cases:
            yield from _stops(case.chain)
        yield from passage.parts or [passage]


def _figures(passage: Passage) -> list[Figure]:
    return [*(case.figure for case in passage.cases if case.figure), *passage.figures]
