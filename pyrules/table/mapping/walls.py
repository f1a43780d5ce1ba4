"""A scene's walls: their limits, cutting pieces out of them, and what players know of them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, dist

from msgspec.structs import replace

from pyrules.kit.refusal import Refusal
from pyrules.space.hexes import Hex, Point, hex_at
from pyrules.table.campaign import Campaign
from pyrules.table.mapping.records import Scene, Wall, WallType

MOST_SEGMENTS = 20_000
MOST_LENGTH = 100_000

Line = tuple[Point, ...]

_ON_THE_LINE = 0.004


def walls_of(campaign: Campaign, scene: Scene) -> dict[str, Wall]:
    """Every use of walls comes through here, so neither a command nor a file gets past the limits."""

    def checked() -> dict[str, Wall]:
        walls = dict(campaign.all(Wall, scene.id))
        lengths = [dist(a, b) for wall in walls.values() for a, b in pairwise(wall.points)]
        if len(lengths) > MOST_SEGMENTS or sum(lengths) > MOST_LENGTH:
            raise Refusal(f"A scene holds at most {MOST_SEGMENTS:,} wall segments, {MOST_LENGTH:,} spaces long in all.")
        return walls

    return campaign.derived("walls", (campaign.stamp(Wall, scene.id),), checked)


def joined(segments: Iterable[tuple[Point, Point]]) -> list[Line]:
    """Segments as lines, each going on for as long as the next segment starts where the last one ended."""
    lines: list[list[Point]] = []
    for a, b in segments:
        if lines and lines[-1][-1] == a:
            lines[-1].append(b)
        else:
            lines.append([a, b])
    return [tuple(line) for line in lines]


def with_opening(line: Line, opening: tuple[Point, Point]) -> list[Line]:
    """What is left of a wall when a door or a window is drawn along it."""
    return joined(piece for a, b in pairwise(line) for piece in _around(a, b, opening))


def _around(a: Point, b: Point, opening: tuple[Point, Point]) -> Iterator[tuple[Point, Point]]:
    near, far = opening
    start, span = complex(*near), complex(*far) - complex(*near)
    # In these terms the opening runs along the real axis from 0 to its width.
    width = abs(span)
    first, second = ((complex(*end) - start) / span * width for end in (a, b))
    if first.real > second.real:
        yield from _around(a, b, (far, near)) if first.real - second.real > _ON_THE_LINE else [(a, b)]
        return
    low, high = max(first.real, 0), min(second.real, width)
    slope = (second.imag - first.imag) / (second.real - first.real) if high - low > _ON_THE_LINE else None
    if slope is None or any(abs(first.imag + slope * (x - first.real)) > _ON_THE_LINE for x in (low, high)):
        yield a, b
        return
    if first.real < -_ON_THE_LINE:
        yield a, near
    if second.real > width + _ON_THE_LINE:
        yield far, b


def known_walls(campaign: Campaign, scene: Scene, explored: frozenset[Hex] | None) -> dict[str, Wall]:
    """What players may know: the segments beside explored ground, with nothing to tell a secret door from a wall."""
    walls = walls_of(campaign, scene)

    def survey() -> list[tuple[Wall, list[set[Hex]]]]:
        inputs = {id: (wall, scene.flat, explored is not None) for id, wall in walls.items()}
        return sorted(campaign.derived_each("surveyed wall", inputs, _surveyed).values(), key=lambda one: one[0].id)

    def work() -> dict[str, Wall]:
        known = {}
        for wall, sides in campaign.derived("surveyed walls", (*marks, explored is None), survey):
            if explored is None:
                known[wall.id] = wall
            elif len(sides) == 1:
                if not explored.isdisjoint(sides[0]):
                    known[wall.id] = wall
            else:
                segments = zip(pairwise(wall.points), sides, strict=True)
                for line in joined(segment for segment, beside in segments if not explored.isdisjoint(beside)):
                    piece = wall if line == wall.points else _disguised(replace(wall, points=line))
                    known[piece.id] = piece
        return known

    marks = (campaign.stamp(Wall, scene.id), scene.flat)
    return campaign.derived("known walls", (*marks, explored), work)


def _surveyed(wall: Wall, flat: bool, fogged: bool) -> tuple[Wall, list[set[Hex]]]:
    return _disguised(wall), [_beside(a, b, flat) for a, b in pairwise(wall.points)] if fogged else []


def _disguised(wall: Wall) -> Wall:
    """Only a door keeps its id, by which players open it. An id would tell when a wall was made."""
    if wall.type == "door" and (wall.open or not wall.secret):
        return replace(wall, secret=False)
    kind: WallType = "window" if wall.type == "window" else "wall"
    return replace(wall, id=f"{kind} {wall.points[:2]} {wall.points[-1]}", type=kind, secret=False)


def _beside(a: Point, b: Point, flat: bool) -> set[Hex]:
    """The hexes on both sides of a segment."""
    length = dist(a, b) or 1
    steps = ceil(length / 0.6)
    dx, dy = b[0] - a[0], b[1] - a[1]
    return {
        hex_at((a[0] + dx * (n + 0.5) / steps - dy * out, a[1] + dy * (n + 0.5) / steps + dx * out), flat)
        for n in range(steps)
        for out in (-0.6 / length, 0.6 / length)
    }
