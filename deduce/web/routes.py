"""The questions that the tutor answers, wherever its engine runs.

Text is plain; `svg`, `drawing` and `page` are markup in which all text is escaped.
"""

import json
import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from time import monotonic

from deduce import catalogue
from deduce.core.collector import collect_seldom
from deduce.core.errors import InputError
from deduce.web import courses, hinting, opening, pictures, reasons
from deduce.web.asking import Answer, Question

QUICK = {"open": opening.read, "example": opening.example, "save": opening.save, "draw": pictures.draw}
SLOW = {
    "check": hinting.check,
    "hint": hinting.hint,
    "why": reasons.why,
    "walkthrough": reasons.walkthrough,
    "course": courses.course,
    "rules": courses.rules,
    "worked": courses.worked,
    "practice": courses.practice,
}
"""These solve, which can take minutes."""
PACE = 0.1
"""The least seconds between two reports from one stage of the work."""


def prepare(plugins: Iterable[str | Path]) -> None:
    """For a process that does nothing but answer."""
    collect_seldom()
    for path in plugins:
        catalogue.load_plugin(path)


def reply(name: str, body: str | bytes, send: Callable[[str], None], finish: Callable[[Answer], Answer] = dict) -> None:
    """Send lines of JSON: any number of {"progress"}, and then the answer or {"error"}."""
    last = ("", 0.0)

    def report(stage: str, done: int, total: int) -> None:
        nonlocal last
        if stage != last[0] or monotonic() > last[1] + PACE:
            last = stage, monotonic()
            send(json.dumps({"progress": {"stage": stage, "done": done, "total": total}}))

    try:
        answer = finish((QUICK | SLOW)[name](Question(body, report)))
    except InputError as error:
        answer = {"error": error.cause}
    except Exception as error:  # A fault in one answer must not end the engine, and all that it has worked out.
        logging.getLogger("deduce").exception("deduce: the tutor failed to answer %r", name)
        answer = {"error": f"the tutor failed ({type(error).__name__})", "isFault": True}
    send(json.dumps(answer))
