"""A program written for the first release. It prints, as JSON, what no later release may take away."""

import inspect
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import deduce
import deduce.extend

HERE = Path(__file__).parent
LINK = "https://puzz.link/p?kurodoko/7/5/h8j4h68q74h4j8h"


def shape(value, path=""):
    """Each key of some JSON, with the type of its value."""
    if isinstance(value, dict) and not path.endswith(("clues", "givens", "words", "techniques", "witness")):
        return {line for key, inner in value.items() for line in shape(inner, f"{path}.{key}")}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return {line for inner in value for line in shape(inner, path)}
    return {f"{path}: {type(value).__name__}"}


def surface(name, thing):
    """A name, its public members, and the parameters of each, by position where they have one."""
    lines = {name}
    if inspect.isclass(thing) or inspect.isfunction(thing):
        function = thing.__init__ if inspect.isclass(thing) and not issubclass(thing, tuple) else thing
        for place, one in enumerate(inspect.signature(function).parameters.values()):
            if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
                lines.add(f"{name}({one.name}{'' if one.kind is one.KEYWORD_ONLY else f' at {place}'})")
    if inspect.isclass(thing):
        for member, inner in inspect.getmembers(thing):
            if not member.startswith("_"):
                lines |= surface(f"{name}.{member}", inner if inspect.isfunction(inner) else None)
    return lines


deduce.load_plugin(HERE / "deduce_mosaic.py")
puzzle, marked = deduce.load(LINK), deduce.load(HERE / "progress.toml")
trace = deduce.explain(puzzle, without=["two-ways"], budget=10**6, progress=lambda done, total: None)
with ThreadPoolExecutor() as pool:
    rows = list(deduce.grade_all([LINK, "nonsense"], pool))
results = {"trace": trace, "hint": deduce.hint(puzzle, 4), "check": deduce.check(puzzle), "grade": deduce.grade(puzzle)}
names = [(name, getattr(module, name)) for module in (deduce, deduce.extend) for name in module.__all__]
promised = {
    "results": {
        "solution": trace.solution,
        "mosaic": deduce.explain(deduce.load(HERE / "mosaic.toml")).solution,
        "marks": {at: sorted(map(str, values)) for at, values in marked.marks.items()},
        "mistakes": deduce.hint(marked).mistakes,
        "check": deduce.check(puzzle).status,
        "batch": [row["status"] for row in rows],
    },
    "json": sorted(shape({name: result.to_dict() for name, result in results.items()})),
    "names": sorted(line for name, thing in names for line in surface(name, thing)),
}
print(json.dumps(promised, indent=0))
