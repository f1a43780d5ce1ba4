"""A field of view, swept outward ring by ring so that what lies behind walls is never looked at."""

from bisect import bisect_left, bisect_right
from functools import cache
from heapq import heappop, heappush
from math import atan2, hypot, pi
from typing import NamedTuple

from pyrules.space.barriers import TILE, Segment, crosses, distance_to
from pyrules.space.board import Board
from pyrules.space.hexes import ROW, Hex, Point, centre, ring

_Arc = tuple[float, float]

_ALL_ROUND: _Arc = (-4.0, 4.0)


class _Screen(NamedTuple):
    """A wall as the eye has it: how near and far it gets, and the angles it fills."""

    near: float
    far: float
    low: float
    high: float
    segment: Segment


def field_of_view(board: Board, origin: Hex, sight_range: int) -> list[Hex]:
    """The hexes of the board that `origin` sees within the range."""
    flat = board.flat
    eye = centre(origin, flat)
    left, top, right, bottom = board.bounds
    farthest = hypot(max(eye[0] - left, right - eye[0]), max(eye[1] - top, bottom - eye[1]))
    to_edge = min(eye[0] - left, right - eye[0], eye[1] - top, bottom - eye[1])
    batches = board.opaque.outward(eye)
    searched = -TILE
    ahead: list[_Screen] = []
    astride: list[_Screen] = []
    lit = [_ALL_ROUND]
    seen = [origin] if board.holds(origin) else []
    q, r = origin

    for radius in range(1, min(sight_range, int(farthest / ROW) + 1) + 1):
        while searched < radius and board.opaque.tiles:
            for segment in next(batches):
                for screen in _screens(segment, eye, lit):
                    heappush(ahead, screen)
            searched += TILE
        while ahead and ahead[0].near <= radius:
            astride.append(heappop(ahead))
        # A wall wholly inside this ring shades its angles for good. One astride the ring is tested hex by hex.
        for screen in astride:
            if screen.far < radius * ROW:
                _shade(lit, screen.low, screen.high)
        astride = [s for s in astride if s.far >= radius * ROW and _is_lit(lit, s.low, s.high)]
        if not lit:
            break

        angles, offsets = _ring_by_angle(radius, flat)
        candidates = {
            n: (q + offsets[n][0], r + offsets[n][1])
            for low, high in lit
            for n in range(bisect_left(angles, low), bisect_right(angles, high))
        }
        for _, _, low, high, segment in astride:
            for n in range(bisect_left(angles, low), bisect_right(angles, high)):
                if n in candidates and crosses(segment, eye, centre(candidates[n], flat)):
                    del candidates[n]
        seen += candidates.values() if radius <= to_edge else filter(board.holds, candidates.values())
    return seen


@cache
def _ring_by_angle(radius: int, flat: bool) -> tuple[list[float], list[Hex]]:
    by_angle = sorted((atan2(*centre(h, flat)[::-1]), h) for h in ring((0, 0), radius))
    return [angle for angle, _ in by_angle], [h for _, h in by_angle]


def _screens(segment: Segment, eye: Point, lit: list[_Arc]) -> list[_Screen]:
    """Nothing for a wall that is already in shadow; two halves for one that lies where the angles wrap round."""
    x1, y1, x2, y2 = segment[0] - eye[0], segment[1] - eye[1], segment[2] - eye[0], segment[3] - eye[1]
    low, high = atan2(y1, x1), atan2(y2, x2)
    if high < low:
        low, high = high, low
    if high - low > pi:
        arcs = [(_ALL_ROUND[0], low), (high, _ALL_ROUND[1])]
    elif _is_lit(lit, low, high):
        arcs = [(low, high)]
    else:
        return []
    near = distance_to(segment, eye)
    far = max(hypot(x1, y1), hypot(x2, y2))
    return [_Screen(near, far, *arc, segment) for arc in arcs]


def _is_lit(lit: list[_Arc], low: float, high: float) -> bool:
    before = bisect_left(lit, (high,))
    return before > 0 and lit[before - 1][1] > low


def _shade(lit: list[_Arc], low: float, high: float) -> None:
    end = start = bisect_left(lit, (high,))
    while start > 0 and lit[start - 1][1] > low:
        start -= 1
    if start < end:
        remains = [(lit[start][0], low), (high, lit[end - 1][1])]
        lit[start:end] = [arc for arc in remains if arc[0] < arc[1]]
