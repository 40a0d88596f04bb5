"""The puzzle sets in the shared folder."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import deduce


class Entry(NamedTuple):
    id: str
    source: str
    """A link, or the text of a puzzle file."""
    solution: dict[str, Any] | None = None
    moves: list[list[str]] | None = None
    label: float | None = None


def set_names(shared: Path) -> list[str]:
    return [*sorted(path.stem for path in shared.glob("corpus/*.jsonl")), "diamonds-rich", "diamonds-lean"]


def entries(shared: Path, name: str) -> list[Entry]:
    genre, _, kind = name.partition("-")
    if genre == "diamonds":
        return [
            Entry(path.stem, path.read_text("utf-8"), json.loads(path.with_suffix(".solution.json").read_bytes()))
            for path in sorted(shared.glob(f"diamonds/*-{kind}-*.toml"))
        ]
    rows = map(json.loads, (shared / "corpus" / f"{name}.jsonl").read_bytes().splitlines())
    return [
        Entry(row["id"], row["url"], row.get("solution"), row.get("moves"), row.get("label"))
        for row in filter(_is_read, rows)
    ]


def _is_read(row: dict[str, Any]) -> bool:
    try:
        deduce.load(row["url"])
    except deduce.InputError as refusal:
        print(f"{row['id']} is left out: {refusal}")
        return False
    return True
