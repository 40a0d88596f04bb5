"""The released code, taken from this checkout's history, to measure against."""

import io
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "53b34a7"


@contextmanager
def released() -> Iterator[Path]:
    archive = subprocess.run(
        ["git", "archive", COMMIT], cwd=Path(__file__).parent.parent, capture_output=True, check=True
    )
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def run(checkout: Path, *arguments: str, given: str = "") -> str:
    """The output of a command, as that checkout gives it."""
    command = [sys.executable, "-m", "deduce", *arguments]
    return subprocess.run(command, cwd=checkout, input=given, capture_output=True, text=True, check=True).stdout
