"""Measures deduce on the puzzle sets of a shared folder. Run `python -m benchmark FOLDER`."""

from deduce.core.collector import collect_seldom

collect_seldom()  # Times are those of the command line.
