"""Where an area would close a wall across the connected colour round it.

Areas that meet corner to corner form one mass, and the border is part of any mass that meets it. Cells of the other
colour on its coast part that coast into stretches. An area that sets out from one stretch and touches another cuts
the cells at the ends of the first off from each other, whatever route it takes.

    o o o o     The island may run on along the top, but not come down and touch the left border:
    # . . .     that would shut the water in.
    . . . .
"""

from functools import partial
from typing import NamedTuple

from deduce.core.deduction import Reason
from deduce.core.grid import Grid
from deduce.core.lattice import Lattice
from deduce.core.layer import bits
from deduce.rules.areas.reach import Limit, Reach
from deduce.rules.shading.cells import named
from deduce.rules.shading.colours import outlined, painted

from .ripples import sea_round


class Stretch(NamedTuple):
    cells: int
    ends: int
    """The water that bounds it."""


class Chart(NamedTuple):
    """Cell sets. `land` is the areas' colour and `water` the other."""

    lattice: Lattice
    land: int
    water: int

    def mass(self, cells: int) -> int:
        while (more := self._beside(cells) & self.land) != cells:
            cells = more
        return cells

    def _beside(self, mass: int) -> int:
        lattice = self.lattice
        return lattice.with_ring(mass) | (lattice.rim if mass & lattice.rim else 0)

    def stretches(self, island: int, joinable: int) -> list[Stretch]:
        """Those that an island can set out from: its own, and those of any land that it can join along them."""
        lattice, found = self.lattice, list[Stretch]()
        walked: set[tuple[int, int]] = set()
        while island:
            joinable &= ~island
            for cell in bits(lattice.border(island) & ~self.water):
                for side, other in enumerate(lattice.sides[cell]):
                    if other is not None and island >> other & 1 and (cell, side) not in walked:
                        found.append(self._stretch(cell, side, walked))
            met = 0
            for stretch in found:
                met |= lattice.border(stretch.cells) & joinable
            island = lattice.spread(met, joinable)
        return found

    def _stretch(self, start: int, facing: int, walked: set[tuple[int, int]]) -> Stretch:
        """Walks both ways with one hand on the land."""
        sides, land, water = self.lattice.sides, self.land, self.water
        cells = 1 << start
        for turn in (1, -1):
            cell, side = start, facing
            while not water >> cell & 1:
                walked.add((cell, side))
                ahead = sides[cell][(side + turn) % 4]
                if ahead is None or land >> ahead & 1:
                    side = (side + turn) % 4
                else:
                    cell, corner = ahead, sides[ahead][side]
                    if corner is not None and not (land >> corner | water >> ahead) & 1:
                        cells |= 1 << ahead
                        cell, side = corner, (side - turn) % 4
                    cells |= 1 << cell
                if (cell, side) == (start, facing):
                    break
        return Stretch(cells & ~water, cells & water)

    def closing(self, island: int, joinable: int) -> int:
        """The cells in which an island would close a wall."""
        mass = self.mass(island)
        coast = self._beside(mass) & ~self.land & ~self.water
        for stretch in self.stretches(island, joinable & mass):
            coast &= ~stretch.cells
        return coast


def offshore(grid: Grid, reach: Reach) -> Reach:
    """An area, kept out of the cells in which it would close a wall."""
    areas, area, lattice = reach.areas, reach.area, grid.lattice
    if area.missing < 2 or not sea_round(grid, areas).is_connected:
        return reach
    chart = Chart(lattice, areas.sure, lattice.everywhere ^ areas.free)
    joinable = areas.sure & ~lattice.spread(areas.seeds if area.seeds else 0, areas.sure)
    closing = chart.closing(area.cells, joinable) & reach.cells
    return reach.limited(Limit(closing, partial(_why_offshore, grid, chart, reach, joinable)))


def _why_offshore(grid: Grid, chart: Chart, reach: Reach, joinable: int, cells: int) -> list[Reason]:
    areas, island, lattice = reach.areas, reach.area.cells, grid.lattice
    chart = chart._replace(land=chart.mass(island))
    for area in areas.meeting(chart.land & ~island):
        if not cells & ~(less := chart._replace(land=chart.land & ~area.cells)).closing(island, joinable):
            chart = less
    land = chart.mass(island)
    stretches = chart.stretches(island, joinable & land)
    water = lattice.border(island | joinable & land) & chart.water
    cuts = []
    for stretch in stretches:
        water |= stretch.ends
        if stretch.ends.bit_count() > 1 and lattice.spread(stretch.cells & reach.cells, reach.cells & ~island) & cells:
            cuts.append(" off from ".join(grid.names[end] for end in bits(stretch.ends)))
    because = (
        f"{areas.label(reach.area)} [cannot|could not] get to {named(grid, bits(cells), 'or')} "
        f"without closing a wall that cuts {', or '.join(cuts)}"
    )
    return [Reason(because, (), painted(land, areas.colour) + painted(water, ~areas.colour), outlined(grid, 0, land))]
