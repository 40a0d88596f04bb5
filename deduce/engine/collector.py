"""Keeping the garbage collector out of a solve's way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

ALLOCATIONS = 200_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """A solve makes many small objects that live to its end. Scanning them again and again took up to half its time."""
    usual = gc.get_threshold()
    if usual[0] >= ALLOCATIONS or not usual[0]:  # Another solve is under way, or the program has its own policy.
        yield
        return
    gc.set_threshold(ALLOCATIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
