"""Files, a plug-in and a program written for the first release, against what that release gave."""

import json
import os
import subprocess
import sys
from pathlib import Path

import deduce

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "released"
PROMISED = json.loads((RELEASED / "promised.json").read_bytes())


def test_the_results_are_the_same_and_no_key_name_or_parameter_has_gone():
    done = subprocess.run(
        [sys.executable, RELEASED / "program.py"], capture_output=True, env=os.environ | {"PYTHONPATH": str(ROOT)}
    )
    assert done.stderr == b""
    today = json.loads(done.stdout)
    assert today["results"] == PROMISED["results"]
    for kind in ("json", "names"):
        assert sorted(set(PROMISED[kind]) - set(today[kind])) == []


def test_an_input_error_takes_what_any_value_error_does():
    assert (deduce.InputError().args, deduce.InputError("r1c1", 3).args) == ((), ("r1c1", 3))
