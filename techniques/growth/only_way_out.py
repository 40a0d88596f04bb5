from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.rules.growth.growing import Growing
from deduce.rules.growth.patches import Patch, continued, each_patch, headed_by, showing
from deduce.rules.shading.cells import opened

EXAMPLE = Example(
    "diamonds", grid=". . . . / . . s . / . . . . / . o . .", marks="open: r1c1; shaded: r2c1", finds="open: r1c2"
)


@technique(tier=2, needs=Growing, on=each_patch, example=EXAMPLE, formerly=("last-chance",))
def only_way_out(grid: Grid, head: int) -> Iterator[Deduction]:
    """A region that must grow takes its only undecided neighbour.

    A region must grow while it has no shape, or has fewer cells than its circle or its square asks for.
    """
    patch = headed_by(grid, head)
    if patch and (not patch.seeds or len(patch.cells) < patch.least(grid)) and len(ways := patch.liberties(grid)) == 1:
        yield Deduction(opened(ways), partial(why, grid, patch))


def why(grid: Grid, patch: Patch) -> Reason:
    start = (
        patch.floor(grid, len(patch.cells))
        if patch.seeds
        else Reason(f"{patch.label(grid)} [needs|would need] a shape")
    )
    premises = [*opened(patch.cells), *patch.walls(grid)]
    return continued(start, " and [has|would have] only one way to grow", premises, showing(grid, patch.cells))
