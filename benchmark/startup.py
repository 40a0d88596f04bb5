"""`deduce explain` on the sample as a whole process, in CPU time, against the released code."""

import os
import resource
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmark.released import released, run
from benchmark.timing import seconds

ROUNDS = 9


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def explain_seconds(checkout: Path) -> float:
    return seconds(lambda: run(checkout, "explain", "examples/echolocation-sample.toml"), children_seconds)


def main() -> None:
    with released() as old, TemporaryDirectory() as cache:
        # An installed package has its bytecode, so a first round writes that and is not counted.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = cache
        rounds = [(explain_seconds(Path(__file__).parent.parent), explain_seconds(old)) for _ in range(ROUNDS + 1)]
    now, then = map(median, zip(*rounds[1:], strict=True))
    print(f"explain on the sample: {now:.2f} s against {then:.2f} s, {now / then:.2f}x")


if __name__ == "__main__":
    main()
