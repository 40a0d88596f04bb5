"""Worker processes that never outlive the command."""

import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, parent_process
from pathlib import Path

from deduce import catalogue
from deduce.core.collector import collect_seldom

MOST_ON_WINDOWS = 61
"""A limit of `concurrent.futures`."""


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """None for a single job, which is best done in this process."""
    if jobs == 1:
        yield None
        return
    if sys.platform == "win32":
        jobs = min(jobs, MOST_ON_WINDOWS)
    plugins = catalogue.plugin_files()  # This also loads the techniques, so that forked workers need not.
    with ProcessPoolExecutor(jobs, initializer=_start, initargs=(plugins,)) as pool:
        try:
            yield pool
        except BaseException:
            # In Python 3.11 the pool's own thread trips over cancelled work when it finds the workers gone.
            threading.excepthook = lambda _: None
            for worker in active_children():  # A hard puzzle could hold up Ctrl-C for minutes.
                worker.terminate()
            raise


def _start(plugins: Iterable[Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business.
    collect_seldom()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for path in plugins:
        catalogue.load_plugin(path)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
