"""The file that -o names: checking it beforehand, and the figures beside it."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from deduce.cli.output import is_device, write_whole
from deduce.core.errors import InputError
from deduce.core.wording import listed

SIGNATURE = "<!-- A figure of a walkthrough by deduce. -->\n"
_FIGURE = re.compile(r'<svg xmlns="http://www.w3.org/2000/svg" viewBox="[^"]*"[^>]* role="img" aria-label=')


def check_output(output: Path, sources: Iterable[str], suffixes: Sequence[str] = ()) -> None:
    """Fail before a long solve, not after it. A device has no extension to check."""
    if not os.path.isdir(output.parent):
        raise InputError(f"cannot write {output}: there is no folder {output.parent}")
    if os.path.isdir(output):
        raise InputError(f"cannot write {output}: it is a folder")
    if os.path.isfile(output) and any(os.path.isfile(source) and output.samefile(source) for source in sources):
        raise InputError(f"cannot write {output}: it is the puzzle itself")
    if suffixes and output.suffix.lower() not in suffixes and not is_device(output):
        raise InputError(f"cannot write {output}: its name must end in {listed(suffixes, 'or')}")


def write_with_figures(path: Path, content: str, figures: dict[str, str]) -> None:
    """The figures go beside it, in place of all that an earlier run left there."""
    earlier = _figures_of(path)
    for name, figure in figures.items():
        write_whole(path.with_name(name), figure + SIGNATURE)
    write_whole(path, content)
    for stale in (figure for figure in earlier if figure.name not in figures):
        try:
            stale.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"cannot delete the earlier figure {stale}: {error.strerror}") from error


def _figures_of(path: Path) -> list[Path]:
    """A name alone proves nothing. Figures of the first release have no signature, but their text links to them."""
    name, found = re.compile(rf"{re.escape(path.stem)}-([0-9]{{2,}}|key)\.svg"), []
    with suppress(OSError):
        if named := [each for each in path.parent.iterdir() if name.fullmatch(each.name) and each.is_file()]:
            text = path.read_text("utf-8", "replace") if path.is_file() else ""
            for figure in named:
                drawn = figure.read_text("utf-8", "replace")
                is_linked = f"]({quote(figure.name)})" in text and _FIGURE.match(drawn)
                found += [figure] if is_linked or drawn.endswith(SIGNATURE) else []
    return found
