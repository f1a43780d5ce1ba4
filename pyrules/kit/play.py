"""The world that a procedure reads and changes."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from pyrules.kit.fight import Combatant, Fight
from pyrules.kit.figures import Figure, S
from pyrules.kit.story import Line
from pyrules.space import areas
from pyrules.space.areas import Shape
from pyrules.space.board import Board
from pyrules.space.hexes import Hex, distance
from pyrules.space.sight import Cover

R = TypeVar("R", bound=Struct)


class Area(Struct, frozen=True):
    hexes: tuple[Hex, ...]
    inside: tuple[str, ...]
    distance: int
    """From whoever aims to the hex aimed at."""


def lay_area(board: Board, cells: Mapping[str, tuple[Hex, ...]], id: str, shape: Shape, aim: Hex, size: int) -> Area:
    """`cells` has everyone's hexes. A burst is centred on the aim; the others start from the nearest hex of `id`."""
    nearest = min(cells[id], key=lambda cell: distance(cell, aim))
    hexes = areas.area(board, shape, aim if shape == "burst" else nearest, aim, size)
    inside = tuple(other for other, covered in cells.items() if not hexes.isdisjoint(covered))
    return Area(tuple(sorted(hexes)), inside, distance(nearest, aim))


class Stage(Protocol[S]):
    """Where figures come from and where they stand: a campaign's scene, a simulation or a test."""

    def figure(self, id: str) -> Figure[S]:
        """A fresh working copy; a `Refusal` if there is no such figure."""

    def present(self) -> tuple[str, ...]: ...

    def place(self, id: str) -> Hex | None:
        """The hex that a figure's token is anchored on."""

    def distance(self, a: str, b: str) -> int | None: ...

    def cover(self, a: str, b: str) -> Cover: ...

    def near(self, id: str, spaces: int) -> tuple[str, ...]: ...

    def area(self, id: str, shape: Shape, aim: Hex, size: int) -> Area | None: ...

    def space_size(self) -> int:
        """How many standard spaces one hex is."""


class Play(Generic[S, R]):
    """Working copies of whatever a procedure touches. Nothing is kept unless the procedure finishes."""

    def __init__(
        self,
        stage: Stage[S],
        rules: R,
        fight: Fight | None = None,
        shared: dict[str, Any] | None = None,
        *,
        bare: bool = False,
    ) -> None:
        self.stage = stage
        self.rules = rules
        self.fight = fight
        self.shared = shared or {}
        """The system's own state that belongs to no one figure, as plain JSON values."""
        self.bare = bare
        self.figures: dict[str, Figure[S]] = {}
        self.lines: list[Line] = []

    def __getitem__(self, id: str) -> Figure[S]:
        if id not in self.figures:
            self.figures[id] = self.stage.figure(id)
        return self.figures[id]

    def tell(self, line: Callable[[], Line]) -> None:
        """Add to the log. A bare play never builds the text."""
        if not self.bare:
            self.lines.append(line())

    def present(self) -> list[Figure[S]]:
        """Everyone on the scene."""
        return [self[id] for id in self.stage.present()]

    def distance(self, a: Figure[S], b: Figure[S]) -> int | None:
        """Hexes between their nearest cells (1 is adjacent), or None if one is not on the map."""
        return self.stage.distance(a.id, b.id)

    def cover(self, attacker: Figure[S], target: Figure[S]) -> Cover:
        return self.stage.cover(attacker.id, target.id)

    def near(self, figure: Figure[S], spaces: int = 1) -> list[Figure[S]]:
        """The others within that many hexes, hidden tokens and those behind walls aside."""
        return [self[id] for id in self.stage.near(figure.id, spaces)]

    def riders(self, carrier: Figure[S]) -> list[Figure[S]]:
        return [figure for figure in self.present() if figure.aboard == carrier.id]

    def combatant(self, figure: Figure[S]) -> Combatant | None:
        return self.fight.combatants.get(figure.id) if self.fight else None

    def moved(self, figure: Figure[S]) -> int:
        return self.fight.moved.get(figure.id, 0) if self.fight else 0

    def spend_move(self, figure: Figure[S], spaces: int) -> None:
        """Use up movement this round. A negative number grants some."""
        if self.fight:
            self.fight.moved[figure.id] = self.moved(figure) + spaces

    def can_give_up_action(self, figure: Figure[S]) -> bool:
        """Whether the next action is still theirs to give."""
        combatant = self.combatant(figure)
        return not combatant or not (combatant.owes or (combatant.acted and not combatant.begun))

    def give_up_action(self, figure: Figure[S]) -> None:
        """Lose the next action: this round's if it is still to come, or else a later one."""
        if combatant := self.combatant(figure):
            if combatant.acted or combatant.done:
                combatant.owes += 1
            else:
                combatant.acted = True
