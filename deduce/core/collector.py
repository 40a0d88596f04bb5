"""Keeping the garbage collector out of a solve's way."""

import atexit
import gc


def collect_seldom() -> None:
    """A solve makes many small objects that live to its end. Scanning them again and again took up to half its time.

    This holds for the whole process, so the library never does it to someone else's program.
    """
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # Nor is there any point in a last scan on the way out.
