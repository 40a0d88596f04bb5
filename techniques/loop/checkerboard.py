from collections.abc import Iterator
from functools import partial

from deduce.core.deduction import Deduction, Reason
from deduce.core.grid import Grid
from deduce.core.technique import Example, technique
from deduce.core.wording import counted, listed
from deduce.rules.loop.areas import floods, whole_loop
from deduce.rules.loop.paths import LINE
from deduce.rules.loop.single import UNKNOWN, Loop, crosses, marked, undecided

EXAMPLE = Example(
    "country",
    grid=". . . . / . . . . / . . . . / . . . .",
    regions="a a a b / a a a b / a a a b / b b b b",
    marks="on: r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3; cross: r3c4-r3c3-r4c3",
    finds="line: r1c3-r1c4 r3c1-r4c1; cross: r2c3-r2c4 r3c2-r4c2",
)


@technique(tier=4, needs=Loop, on=whole_loop, example=EXAMPLE, title="Loop parity: checkerboard")
def checkerboard(grid: Grid, loop: Loop) -> Iterator[Deduction]:
    """Every line joins a dark point to a light one, so an area that needs more of one colour must look outside.

    Colour the points like a checkerboard. In a patch of points that are all on the loop, count the line ends that the
    dark ones still need, and those that the light ones need. Lines within the patch serve both alike, so the
    difference has to come from outside. If that takes every way out of the needier colour, the other colour's ways
    out are crossed out.
    """
    masks = grid.masks
    needs = {
        node: need
        for node in loop.nodes.cells
        if loop.required(grid, node) and (need := 2 - len(marked(masks, loop.around[node], LINE)))
    }
    within = {
        s for s, (first, second) in loop.ends.items() if masks[s] == UNKNOWN and first in needs and second in needs
    }
    for patch in floods(loop, needs, within):
        colours = [[node for node in patch if sum(loop.nodes.places[node]) % 2 == colour] for colour in (0, 1)]
        for dark, light in (colours, colours[::-1]) if len(patch) > 2 else ():
            wanted = [sum(needs[node] for node in nodes) for nodes in (dark, light)]
            exits, others = (
                [s for node in nodes for s in undecided(masks, loop.around[node]) if s not in within]
                for nodes in (dark, light)
            )
            if (spare := len(exits) - wanted[0] + wanted[1]) < 0 or (spare == 0 and (exits or others)):
                marks = [] if spare else loop.lines(exits) + crosses(others)
                yield Deduction(marks, partial(why, grid, loop, dark, light, wanted, len(exits)))


def why(grid: Grid, loop: Loop, dark: list[int], light: list[int], wanted: list[int], exits: int) -> Reason:
    masks, names = grid.masks, loop.nodes.names
    points = "corners" if loop.on_corners else "cells"
    return Reason(
        f"on a checkerboard, the {points} {listed(names[node] for node in sorted(dark))} share a colour and "
        f"[need|would need] {counted(wanted[0], 'more line')} between them. Their neighbours "
        f"{listed(names[node] for node in sorted(light))} [can|could] supply {wanted[1]}, "
        f"and there [is|would be] room for {counted(exits, 'other line')}",
        premises=[
            *(mark for node in dark for mark in marked(masks, loop.around[node])),
            *(mark for node in light for mark in marked(masks, loop.around[node], LINE)),
            *filter(None, (loop.required(grid, node) for node in dark)),
        ],
        witness=loop.ringed(*dark),
    )
