"""Tell a text's format from its content, and read it."""

from pathlib import Path

from deduce.core.puzzle import Puzzle
from deduce.formats.link import read_link
from deduce.formats.toml_file import read_toml


def load(source: str | Path, genre: str | None = None) -> Puzzle:
    """Read a link, a puzzle's text, or the file at a Path. A string is never opened as a file."""
    text = (source.read_text(encoding="utf-8-sig") if isinstance(source, Path) else source).strip()
    return read_toml(text) if "\n" in text else read_link(text.strip("<>"))
