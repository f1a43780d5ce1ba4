"""The ground of a scene: its edges, terrain and barriers."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, TypeVar, cast

from pyrules.space.barriers import Barrier, BarrierIndex, crosses, distance_to
from pyrules.space.footprints import Footprint, cells
from pyrules.space.hexes import DIRECTIONS, EDGE, Bounds, Hex, centre, neighbours

Going = Literal["open", "difficult", "impassable", "cover"]
"""What a hex's terrain means for movement and cover."""
_Steps = tuple[tuple[Hex, int], ...]
T = TypeVar("T")

_BODY = 0.45
"""The radius of a token, a little less than that of its hex."""
_KEPT = {"view": 64, "answer": 20_000}


class Board:
    """Never changes, so it keeps what it has worked out. A change to the scene makes a new board."""

    def __init__(
        self,
        flat: bool,
        bounds: Bounds,
        terrain: Mapping[Hex, Going] | None = None,
        barriers: Iterable[Barrier] = (),
        difficult_cost: int = 2,
    ) -> None:
        self.flat = flat
        self.bounds = bounds
        self.terrain: Mapping[Hex, Going] = dict(terrain or {})
        self.barriers = tuple(barriers)
        self.difficult_cost = difficult_cost
        self._exits: dict[Hex, tuple[Hex, ...]] = {}
        self._steps: dict[tuple[Hex, Footprint], _Steps] = {}
        self._fits: dict[tuple[Hex, Footprint], bool] = {}
        self._memory: dict[str, dict[Hashable, Any]] = {kind: {} for kind in _KEPT}

    @cached_property
    def opaque(self) -> BarrierIndex:
        """Walls and closed doors."""
        return BarrierIndex(barrier for barrier in self.barriers if barrier.blocks_sight)

    @cached_property
    def windows(self) -> BarrierIndex:
        return BarrierIndex(barrier for barrier in self.barriers if not barrier.blocks_sight)

    def holds(self, h: Hex) -> bool:
        """Whether the hex's centre lies within the bounds, their edges included."""
        x, y = centre(h, self.flat)
        left, top, right, bottom = self.bounds
        return left - EDGE <= x <= right + EDGE and top - EDGE <= y <= bottom + EDGE

    def fits(self, anchor: Hex, footprint: Footprint) -> bool:
        """Whether a token can stand here: on the board, on passable ground, and not astride a barrier."""
        known = self._fits.get((anchor, footprint))
        if known is None:
            covered = cells(anchor, footprint)
            if footprint == "1":
                known = self.holds(anchor) and self.terrain.get(anchor) != "impassable"
            else:
                known = all(self.fits(cell, "1") for cell in covered) and not any(
                    other in covered and other not in self.exits(cell) for cell in covered for other in neighbours(cell)
                )
            self._fits[anchor, footprint] = known
        return known

    def is_clear(self, h: Hex) -> bool:
        """Whether no barrier runs through the hex. One along its edge, or across a corner, is in nobody's way."""
        here = centre(h, self.flat)
        near = self.opaque.around(here, _BODY) | self.windows.around(here, _BODY)
        return all(distance_to(segment, here) >= _BODY for segment in near)

    def steps(self, anchor: Hex, footprint: Footprint) -> _Steps:
        """The anchors that a token can step to from here, each with its cost."""
        known = self._steps.get((anchor, footprint))
        if known is None:
            known = self._steps[anchor, footprint] = self._find_steps(anchor, footprint)
        return known

    def remember(self, kind: Literal["view", "answer"], key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, kept for the next time. Views are large, so few of them are kept."""
        memory = self._memory[kind]
        if key in memory:
            result = memory.pop(key)
        else:
            result = work()
            if len(memory) >= _KEPT[kind]:
                del memory[next(iter(memory))]
        memory[key] = result
        return cast(T, result)

    def _find_steps(self, anchor: Hex, footprint: Footprint) -> _Steps:
        if footprint == "1":
            return tuple(
                (to, self.difficult_cost if self.terrain.get(to) == "difficult" else 1)
                for to in self.exits(anchor)
                if self.fits(to, "1")
            )
        covered = cells(anchor, footprint)
        found = []
        for dq, dr in DIRECTIONS:
            moved = [(q + dq, r + dr) for q, r in covered]
            if self.fits(moved[0], footprint) and all(
                to in self.exits(cell) for cell, to in zip(covered, moved, strict=True)
            ):
                slow = any(self.terrain.get(to) == "difficult" and to not in covered for to in moved)
                found.append((moved[0], self.difficult_cost if slow else 1))
        return tuple(found)

    def exits(self, h: Hex) -> tuple[Hex, ...]:
        """The neighbours with no barrier in between."""
        known = self._exits.get(h)
        if known is None:
            here = centre(h, self.flat)
            known = neighbours(h)
            if self.barriers and (near := self.opaque.around(here, 1) | self.windows.around(here, 1)):
                x, y = here
                for segment in near:
                    x1, y1, x2, y2 = segment
                    if (x1 > x + 1 < x2) or (x1 < x - 1 > x2) or (y1 > y + 1 < y2) or (y1 < y - 1 > y2):
                        continue
                    known = tuple(to for to in known if not crosses(segment, here, centre(to, self.flat)))
            self._exits[h] = known
        return known
