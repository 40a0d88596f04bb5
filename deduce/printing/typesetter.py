"""Typst, which makes the PDF and PNG. It is handed text as data, never as markup."""

import json
import re
from collections.abc import Iterable
from importlib.resources import files
from importlib.util import find_spec
from typing import Any, Literal

from deduce.core.errors import InputError

Block = dict[str, Any]
"""One thing on a page. Its `kind` names the function in pages.typ that sets it."""
Paper = Literal["a4", "letter"]

FONT = "Libertinus Serif"
"""Typst has it built in, so pages are the same on every machine."""
ENLARGED = 1.14
"""Its digits are this much smaller than those of the fonts that figures are drawn for."""
LONGEST_PICTURE = 4000
"""Pixels."""


def require() -> None:
    """Call it before a long solve."""
    if not find_spec("typst"):
        raise InputError('PDF and PNG need the extra `print`: in the folder of deduce, run pip install ".[print]"')


def pdf(title: str, blocks: Iterable[Block], paper: Paper = "a4") -> bytes:
    data = {"title": title, "paper": {"a4": "a4", "letter": "us-letter"}[paper], "font": FONT, "blocks": list(blocks)}
    return _compiled((files(__package__) / "pages.typ").read_bytes(), json.dumps(data), format="pdf")


def png(svg: str) -> bytes:
    """Three pixels for each unit of the figure, which is 300 dpi for cells of 1 cm."""
    width, height = size_of(svg)
    source = f"#set page(width: {width}pt, height: {height}pt, margin: 0pt)\n#image(bytes(sys.inputs.data))"
    ppi = 72 * min(3, LONGEST_PICTURE / max(width, height))
    return _compiled(source.encode(), in_our_font(svg), format="png", ppi=ppi)


def size_of(svg: str) -> tuple[float, float]:
    *_, width, height = svg.partition('viewBox="')[2].partition('"')[0].split()
    return float(width), float(height)


def in_our_font(svg: str) -> str:
    """Text in a figure has its quotes escaped, so only attributes match."""
    svg = re.sub(r' font-size="([0-9.]+)"', lambda size: f' font-size="{float(size[1]) * ENLARGED:.1f}"', svg)
    return re.sub(' font-family="[^"]*"', f' font-family="{FONT}"', svg)


def _compiled(source: bytes, data: str, **options: Any) -> bytes:
    require()
    import typst

    result = typst.compile(source, sys_inputs={"data": data}, **options)
    assert isinstance(result, bytes)
    return result
