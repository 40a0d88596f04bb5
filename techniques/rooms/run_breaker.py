from collections.abc import Iterator
from functools import partial

from deduce.core.board import Board
from deduce.core.deduction import Deduction, Reason, Site
from deduce.core.grid import Grid
from deduce.core.phrase import Argument
from deduce.core.technique import Example, technique
from deduce.rules.shading.colours import outlined, painted
from deduce.rules.shading.runs import ShortRuns, Span, breakers, from_to

EXAMPLE = Example(
    "heyawake",
    grid=". . . . / . . . . / . . . .",
    regions="a b b c / a b b c / a b b c",
    marks="open: r2c1 r2c2 r2c4",
    finds="shaded: r2c3",
)


def each_span(board: Board) -> list[Site]:
    return [site._replace(subject=(rule, site.subject)) for rule in board.rules_of(ShortRuns) for site in rule.checks()]


@technique(tier=1, needs=ShortRuns, on=each_span, example=EXAMPLE)
def run_breaker(grid: Grid, site: tuple[ShortRuns, Span]) -> Iterator[Deduction]:
    """When only one cell can stop a run from growing too long, it does.

    In Heyawake, open cells never run across two borders. So wherever they cross a whole room and step out at one
    end, the cell at the other end is shaded. Narrow rooms and rooms with a 0 give this most often.
    """
    rule, span = site
    if (gaps := span & breakers(grid, rule.colour)).bit_count() == 1:
        yield Deduction(painted(gaps, ~rule.colour), partial(why, grid, rule, span, gaps))


def why(grid: Grid, rule: ShortRuns, span: Span, gap: int) -> Reason:
    cannot = f"{rule.nouns} [cannot|could not] run {rule.too_far}"
    because = Argument(f"{cannot}, {from_to(grid, span)}", gist=cannot)
    return Reason(because, (), painted(span ^ gap, rule.colour), outlined(grid, span))
