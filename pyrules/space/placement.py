"""Where to lay hexes over a map that was drawn on squares."""

from collections.abc import Sequence
from math import dist, floor

from pyrules.space.barriers import Segment
from pyrules.space.hexes import ROW, Point, centre, hex_at

_TRIES = 8
_SAMPLE = 120
_ROOMY = 0.25
_JAMB = 0.05


def best_shift(walls: Sequence[Segment], doors: Sequence[Segment]) -> Point:
    """How far to move a map under pointy hexes so that a step leads through each door and few hexes sit on a wall."""
    longest = sorted(walls, key=lambda wall: -dist(wall[:2], wall[2:]))[:_SAMPLE]
    spots = [_along(wall, share) for wall in longest for share in (0.3, 0.7)]
    openings = [(_along(door, _JAMB), _along(door, 1 - _JAMB)) for door in doors[: 2 * _SAMPLE]]

    def merit(shift: Point) -> tuple[int, float]:
        dx, dy = shift
        passable = sum(_triangle(a[0] + dx, a[1] + dy) != _triangle(b[0] + dx, b[1] + dy) for a, b in openings)
        moved = [(x + dx, y + dy) for x, y in spots]
        return passable, sum(min(_ROOMY, dist(spot, centre(hex_at(spot, False), False))) for spot in moved)

    return max(((-i / _TRIES, -j * ROW / _TRIES) for i in range(_TRIES) for j in range(_TRIES)), key=merit)


def _along(segment: Segment, share: float) -> Point:
    x1, y1, x2, y2 = segment
    return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def _triangle(x: float, y: float) -> tuple[int, int, int]:
    """The steps between centres cut the plane into triangles. A door whose ends lie in two has a step through it."""
    r = y / ROW
    return floor(x - r / 2), floor(r), floor(x + r / 2)
