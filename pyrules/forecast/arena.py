"""The stage of one simulated fight: the scene's real board, with figures that are free to move and fall."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from pyrules.forecast.lineup import Lineup
from pyrules.kit.figures import Figure
from pyrules.kit.play import Area
from pyrules.kit.refusal import Refusal
from pyrules.kit.staging import lay_area
from pyrules.space import paths, sight
from pyrules.space.areas import Shape
from pyrules.space.footprints import cells, gap
from pyrules.space.hexes import Hex
from pyrules.space.sight import Cover
from pyrules.table.positions import Position, obstacles

# Fight after fight, figures stand in the same few places.
_gap = lru_cache(maxsize=50_000)(gap)


class Arena:
    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.board = lineup.board
        self.figures = {id: replace(piece.figure) for id, piece in lineup.pieces.items()}
        self._cells = {id: piece.start.cells for id, piece in lineup.pieces.items()}
        self._present = tuple(self.figures)

    def figure(self, id: str) -> Figure[Any]:
        if id not in self.figures:
            raise Refusal("That character is not on the scene.")
        return self.figures[id]

    def present(self) -> tuple[str, ...]:
        return self._present

    def place(self, id: str) -> Hex:
        return self.cells(id)[0]

    def distance(self, a: str, b: str) -> int:
        return _gap(self.cells(a), self.cells(b))

    def cover(self, a: str, b: str) -> Cover:
        return sight.cover(self.board, self.cells(a), self.cells(b))

    def near(self, id: str, spaces: int) -> tuple[str, ...]:
        """As at the table, except that nobody is hidden: whoever fights has been noticed."""
        around = sight.visible(self.board, self.cells(id), spaces)
        return tuple([other for other in self._present if other != id and not around.isdisjoint(self.cells(other))])

    def area(self, id: str, shape: Shape, aim: Hex, size: int) -> Area:
        return lay_area(self.board, {one: self.cells(one) for one in self._present}, id, shape, aim, size)

    def space_size(self) -> int:
        return self.lineup.space_size

    def carrier(self, id: str) -> str:
        """Whose token this figure moves with: its own, unless it is aboard something."""
        for _ in self._present:
            aboard = self.figures[id].aboard
            if aboard not in self.figures:
                break
            id = aboard
        return id

    def cells(self, id: str) -> tuple[Hex, ...]:
        return self._cells[self.carrier(id) if self.figures[id].aboard else id]

    def approach(self, id: str, target: str, within: int, budget: int) -> int:
        """Move toward the target, round walls and standing enemies. Returns what the move cost."""
        if budget <= 0 or (self.distance(id, target) <= within and self.cover(id, target) != "full"):
            return 0
        others = [self._position(other) for other in self._present if other != id]
        blocked, taken = obstacles(others, self.figures[id].side)
        start, footprint = self._cells[id][0], self.lineup.pieces[id].start.footprint
        end = paths.approach(self.board, start, footprint, self.cells(target), within, budget, blocked, taken)
        key = ("route", start, end, footprint, frozenset(blocked))
        way = self.board.remember("answer", key, lambda: paths.route(self.board, start, end, footprint, blocked))
        self._cells[id] = cells(end, footprint)
        return way.cost if way else 0

    def _position(self, id: str) -> Position:
        figure, lineup = self.figures[id], self.lineup
        out = lineup.system.is_out(figure, lineup.rules)
        return replace(lineup.pieces[id].start, cells=self._cells[id], out=out, carrier=figure.aboard)
