"""The example puzzles that come with deduce."""

from functools import cache
from importlib.resources import files

from deduce.core.puzzle import Puzzle
from deduce.formats.loading import load


@cache
def examples() -> dict[str, Puzzle]:
    """By file name, without its extension."""
    found = sorted((files("deduce") / "examples").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): load(file.read_text("utf-8")) for file in found if file.name.endswith(".toml")
    }
