"""Arguments from how far areas can get. They hold whatever limits those areas are under, and tell the ones they use."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from deduce.core.deduction import Deduction, Reason, in_turn
from deduce.core.layer import Mark

MOST_LIMITS = 2
"""A step tells no more limits than this before its own argument."""


class Finding(NamedTuple):
    marks: list[Mark]
    parts: Callable[[], list[Reason]]
    """Its grounds and the limits that it uses, and last its own argument."""

    def why(self) -> Reason:
        return joined(self.parts())


def joined(parts: list[Reason]) -> Reason:
    """One reason of these. What several of them say is said once."""
    first = {part.because: part for part in reversed(parts)}
    whole = in_turn(*(part if first[part.because] is part else part._replace(because="") for part in parts))
    if not limits_in(parts):
        return whole._replace(because=parts[-1].because)
    witness = whole.witness or {}
    walls = [cell for part in parts for cell in (part.witness or {}).get("other", [])]
    return whole._replace(witness=witness | {"other": witness.get("other") or list(dict.fromkeys(walls))})


def limits_in(parts: list[Reason]) -> int:
    return len({part.because for part in parts[:-1] if part.because})


def plainly(findings: Iterable[Finding]) -> Iterator[Deduction]:
    """For areas under no limit."""
    return (Deduction(finding.marks, finding.why) for finding in findings)


def under_limits(findings: Iterable[Finding]) -> Iterator[Deduction]:
    """Those that use a limit, and few enough to tell."""
    for marks, why in findings:
        if 0 < limits_in(parts := why()) <= MOST_LIMITS:
            yield Deduction(marks, partial(joined, parts))
