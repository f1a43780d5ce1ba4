"""The hexes that a token covers."""

from collections.abc import Collection, Iterable
from typing import Literal

from pyrules.space.hexes import Hex, disc, distance

Footprint = Literal["1", "3a", "3b", "7", "19"]

OFFSETS: dict[Footprint, tuple[Hex, ...]] = {
    "1": ((0, 0),),
    "3a": ((0, 0), (1, 0), (0, 1)),
    "3b": ((0, 0), (1, 0), (1, -1)),
    "7": tuple(disc((0, 0), 1)),
    "19": tuple(disc((0, 0), 2)),
}


def cells(anchor: Hex, footprint: Footprint) -> tuple[Hex, ...]:
    """The hexes covered, the anchor first."""
    if footprint == "1":
        return (anchor,)
    q, r = anchor
    return tuple((q + dq, r + dr) for dq, dr in OFFSETS[footprint])


def anchors_over(hexes: Iterable[Hex], footprint: Footprint) -> set[Hex]:
    """The anchors from which the footprint would cover any of `hexes`."""
    return {(q - dq, r - dr) for q, r in hexes for dq, dr in OFFSETS[footprint]}


def gap(cells_a: Collection[Hex], cells_b: Collection[Hex]) -> int:
    """The distance between the nearest hexes of two tokens: 1 when they are adjacent."""
    return min([distance(a, b) for a in cells_a for b in cells_b])
