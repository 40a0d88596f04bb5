"""SVG path data for the few shapes that pictures use."""

from collections.abc import Iterable

Point = tuple[float, float]


def line(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:g} {y:g}" for x, y in points)


def crosswise(start: Point, end: Point) -> list[Point]:
    """The ends of a line once it is turned a quarter about its middle."""
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return [(x + old_y - y, y + old_x - x) for old_x, old_y in (start, end)]


def box(x: float, y: float, width: float, height: float) -> str:
    """From its top left. The other shapes are placed by their centres."""
    return f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}z"


def square(x: float, y: float, reach: float) -> str:
    return box(x - reach, y - reach, 2 * reach, 2 * reach)


def circle(x: float, y: float, reach: float) -> str:
    arc = f"a{reach:g} {reach:g} 0 1 0 "
    return f"M{x - reach:g} {y:g}{arc}{2 * reach:g} 0{arc}{-2 * reach:g} 0"


def diamond(x: float, y: float, reach: float) -> str:
    return line([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)]) + "z"


def cross(x: float, y: float, reach: float) -> str:
    side = 2 * reach
    return f"M{x - reach:g} {y - reach:g}l{side:g} {side:g}m0 {-side:g}l{-side:g} {side:g}"


def brackets(x: float, y: float, reach: float) -> str:
    """The four corners of a square."""
    corners = [(across, down) for across in (-1, 1) for down in (-1, 1)]
    return "".join(f"M{x + a * (reach - 8):g} {y + d * reach:g}h{a * 8}v{-d * 8}" for a, d in corners)


def flag(x: float, y: float, reach: float) -> str:
    """The bottom right corner of a square, turned down."""
    return f"M{x + reach:g} {y + reach:g}h-8l8-8z"


def hatched(x: float, y: float, reach: float) -> str:
    """A square ruled with diagonals."""
    cuts = [reach * step / 2 for step in (-3, -2, -1, 0, 1, 2, 3)]
    ends = [(max(-reach, cut - reach), min(reach, cut + reach), cut) for cut in cuts]
    return square(x, y, reach) + "".join(line([(x + a, y + cut - a), (x + b, y + cut - b)]) for a, b, cut in ends)
