"""A walkthrough as a PDF."""

from deduce.narration.walkthrough import Walkthrough, figures_in
from deduce.printing import blocks
from deduce.printing.typesetter import Paper, pdf


def handout(walkthrough: Walkthrough, paper: Paper = "a4") -> bytes:
    """Raises InputError without the extra `print`."""
    pages = [
        {"kind": "title", "text": walkthrough.title, "byline": walkthrough.byline},
        *blocks.sections([walkthrough.rules], 2),
        *blocks.key(figures_in(walkthrough.sections)),
        *blocks.sections([*walkthrough.phases, *walkthrough.ending], 2),
    ]
    return pdf(walkthrough.title, pages, paper)
