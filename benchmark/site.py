"""A first hint on 9x9 puzzles, in a static site and natively: `python -m benchmark.site SHARED`. Needs Chromium."""

import argparse
import json
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import process_time

from playwright.sync_api import sync_playwright

import deduce
from benchmark.sets import entries
from benchmark.timing import seconds
from deduce.web.site import in_browser, runtime
from deduce.web.site.building import write_site

SETS = ("kurodoko-janko", "kurodoko-rated", "sudoku-timed")
LIMIT = 4
ASK = "async ([name, fields]) => (await import('./static/engine.js')).send(name, fields)"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def served_site() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        write_site(Path(folder), {}, runtime.read(runtime.fetched()))
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{server.server_port}/"
            server.shutdown()


def nine_by_nines(shared: Path, name: str) -> list[str]:
    puzzles = ((entry.source, deduce.load(entry.source)) for entry in entries(shared, name))
    return [source for source, puzzle in puzzles if (puzzle.rows, puzzle.cols) == (9, 9)]


def natively(name: str, fields: dict[str, object]) -> object:
    lines: list[str] = []
    in_browser.reply(name, json.dumps(fields), lines.append)
    return json.loads(lines[-1])


def timed_hint(ask: Callable[[str, dict[str, object]], object], clock: Callable[[], float], puzzle: str) -> float:
    """As the page does, it draws first."""
    question: dict[str, object] = {"puzzle": puzzle, "marks": {}, "pencil": {}}
    ask("draw", question)
    answers = []
    taken = seconds(lambda: answers.append(ask("hint", question | {"level": 4})), clock)
    assert "stages" in str(answers), answers
    return taken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/")
    parser.add_argument("--count", type=int, default=8, help="puzzles from each set")
    arguments = parser.parse_args()
    in_browser.prepare()
    with served_site() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, session = browser.new_page(), browser.new_browser_cdp_session()

        def clock() -> float:
            """The CPU time of the page's processes, which takes in the worker and its compiler."""
            processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
            return float(sum(process["cpuTime"] for process in processes if process["type"] == "renderer"))

        def in_site(name: str, fields: dict[str, object]) -> object:
            return page.evaluate(ASK, [name, fields])

        print(f"loading: {seconds(lambda: (page.goto(address), in_site('draw', {})), clock):.1f} CPU s")
        medians = []
        for name in SETS:
            puzzles = nine_by_nines(arguments.shared, name)
            puzzles = puzzles[:: max(1, len(puzzles) // arguments.count)][: arguments.count]
            times = [(timed_hint(in_site, clock, each), timed_hint(natively, process_time, each)) for each in puzzles]
            if ratios := [site / native for site, native in times]:
                medians.append(median(ratios))
                site, native = (1000 * median(column) for column in zip(*times, strict=True))
                print(
                    f"{name} ({len(ratios)}): median {medians[-1]:.1f}x, worst {max(ratios):.1f}x;",
                    f"{site:.0f} ms against {native:.0f} ms",
                )
    return int(max(medians) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
