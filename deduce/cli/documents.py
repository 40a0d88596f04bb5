"""A walkthrough on the screen or in a file, in the format that was asked for."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from deduce.cli.files import write_with_figures
from deduce.cli.output import console, is_device, write_whole
from deduce.core.errors import InputError

if TYPE_CHECKING:
    from deduce.narration.html import Chart
    from deduce.narration.walkthrough import Walkthrough
    from deduce.printing.typesetter import Paper

Format = Literal["text", "markdown", "html", "json", "pdf"]
SUFFIXES: dict[str, Format] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".json": "json",
    ".pdf": "pdf",
}
PLAIN = ("", ".txt", ".text", ".out", ".log")
FOREIGN = re.compile(r"\.(docx?|odt|rtf|pages|epub|tex|typ|e?ps|pptx?|xlsx?|svg|png|jpe?g|gif|webp|bmp|tiff?|zip|gz)")
"""What other programs would fail to open if it held plain text."""


def format_for(asked: Format | None, output: Path | None) -> Format:
    """Settled before a long solve, not after it."""
    suffix = output.suffix.lower() if output else ""
    form = asked or SUFFIXES.get(suffix, "text")
    if not asked and FOREIGN.fullmatch(suffix):
        ours = "a walkthrough is .txt, .md, .html, .json or .pdf, and `deduce draw` makes .svg and .png"
        raise InputError(f"cannot write {output}: {ours}")
    if suffix == ".pdf" and form != "pdf":
        raise InputError(f"cannot write {output}: --format {form} is not a PDF")
    if form == "pdf":
        from deduce.printing.typesetter import require

        if not output:
            raise InputError("a PDF needs a file: add -o FILE.pdf")
        require()
    if not asked and suffix not in (*SUFFIXES, *PLAIN):
        print(f"deduce: {output} will be plain text; --format chooses another kind", file=sys.stderr)
    return form


def publish(
    walkthrough: "Walkthrough", form: Format, output: Path | None, paper: "Paper" = "a4", chart: "Chart | None" = None
) -> None:
    """Each format's libraries are loaded only for that format."""
    if form == "json":
        raise InputError(f"cannot write {output}: only a solve has a JSON form")
    if form == "pdf" and output:
        from deduce.printing.handout import handout

        write_whole(output, handout(walkthrough, paper))
    elif form == "html":
        from deduce.narration.html import html

        deliver(html(walkthrough, chart), output)
    elif form == "markdown":
        from deduce.narration.markdown import markdown

        if output and not is_device(output):
            write_with_figures(output, *markdown(walkthrough, output.stem))
        else:
            deliver(markdown(walkthrough).text, output)
    else:
        from deduce.narration.text import text

        if output or not (screen := console()).is_terminal:
            deliver(text(walkthrough).plain + "\n", output)
        else:
            screen.print(text(walkthrough, screen.width), soft_wrap=True)


def deliver(result: str, output: Path | None) -> None:
    if output:
        write_whole(output, result)
    else:
        print(result, end="")
