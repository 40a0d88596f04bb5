"""What the PUZZLE argument stands for: a link, a file, or standard input."""

import os
import sys
from pathlib import Path

from deduce.core.puzzle import Puzzle
from deduce.formats.loading import load


def read_puzzle(argument: str, genre: str | None) -> Puzzle:
    if argument == "-":
        return load(sys.stdin.read(), genre)
    return load(Path(argument) if os.path.exists(argument) else argument, genre)
